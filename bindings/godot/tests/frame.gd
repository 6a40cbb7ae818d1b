extends SceneTree
## The benchmark's frame through the bulk calls. examples/frame.rs plays the same one in Rust.

const MINDS := 10_000
const TOUCHED := 100
const NEIGHBORS := 8
const FRAMES := 600

var _state := 1


func _initialize() -> void:
	var graph: MindGraph = load(OS.get_cmdline_user_args()[0])
	var stimulus := OS.get_cmdline_user_args()[1]
	var labels := graph.get_nodes("Label")
	var worlds := MindWorlds.new()
	worlds.spawn_many(graph, range(MINDS))
	var counts := PackedInt32Array()
	counts.resize(TOUCHED)
	counts.fill(NEIGHBORS)
	var nearness := PackedFloat32Array()
	nearness.resize(TOUCHED * NEIGHBORS)
	nearness.fill(0.5)
	var times := []
	for frame in FRAMES:
		var movers := _draw(TOUCHED)
		var neighbors := _draw(TOUCHED * NEIGHBORS)
		var actors := _draw(TOUCHED)
		var targets := _draw(TOUCHED)
		var start := Time.get_ticks_usec()
		worlds.set_neighbors_many(graph, movers, counts, neighbors, nearness)
		worlds.send_many(stimulus, actors, targets, PackedFloat32Array())
		worlds.step()
		for label in labels:
			worlds.get_all(graph, label)
		worlds.drain_packed(graph)
		times.append(Time.get_ticks_usec() - start)
	times.sort()
	print(times[FRAMES >> 1], " ", worlds.get_digest())
	quit()


func _draw(count: int) -> PackedInt64Array:
	var ids := PackedInt64Array()
	for index in count:
		_state = _state * 48271 % 2147483647
		ids.append(_state % MINDS)
	return ids
