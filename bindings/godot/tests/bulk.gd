extends "suite.gd"
## MindWorlds by itself.


func test_bulk_calls_read_and_write_a_crowd_of_one_graph_or_among_two() -> void:
	for has_two in [false, true]:
		var worlds := MindWorlds.new()
		var graph := graph_of(GUARD)
		if has_two:
			worlds.add_graph(graph_of(GUARD, "other"))
		worlds.spawn_many(graph, [7, 8, 9], "Coward")
		worlds.set_all(graph, "Dark", [0, 1, 0])
		worlds.set_neighbors_many(graph, [7, 9], [2, 1], [8, 9, 7], [0.5, 0.25, 1])
		same([worlds.get_neighbors(7), worlds.get_neighbors(9)], [{8: 0.5, 9: 0.25}, {7: 1.0}])
		same(
			worlds.send_many("Bite", [9, 9, 8], [7, 8, 9], [1, 1, 0.5]), PackedByteArray([1, 0, 1])
		)
		same(worlds.get_all(graph, "Fear"), PackedFloat32Array([0.5, 0, 0.25]))
		same(worlds.get_all(graph, "Pose"), PackedFloat32Array([1, 0, 0]))
		worlds.send_many("Bite", [99], [9], [0.0625])
		same(worlds.get_feeling(9, "Dread", 99), 0.25 * 0.0625)
		same(worlds.get_ids(graph), PackedInt64Array([7, 8, 9]))
		var notices := worlds.drain_packed(graph)
		same([notices.who, notices.state], [PackedInt64Array([7]), PackedInt32Array([1])])
		same(graph.get_nodes()[notices.node[0]], "Pose")


func test_a_watched_mind_says_why() -> void:
	var worlds := MindWorlds.new()
	worlds.spawn(graph_of(GUARD), 1, {})
	worlds.watch(1)
	worlds.send("Bite", {actor = 2, target = 1})
	same(
		worlds.explain(1, "Fear", null),
		[{"amount": 0.5, "kind": "event", "node": "Bite", "subject": 2}]
	)


func test_a_faulty_call_changes_nothing() -> void:
	var worlds := MindWorlds.new()
	var graph := graph_of(GUARD)
	worlds.spawn_many(graph, [1, 2])
	var before := worlds.get_digest()
	var calls := {
		"id 2 is in use": worlds.spawn_many.bind(graph, [3, 2]),
		"the slice has 1 entries": worlds.set_all.bind(graph, "Dark", [1]),
		"`targets` has 1 entries": worlds.send_many.bind("Bite", [1, 2], [1], []),
		"an intensity": worlds.send_many.bind("Bite", [], [1, 2], [1, NAN]),
		"`neighbors` has 1": worlds.set_neighbors_many.bind(graph, [1], [2], [2], [1]),
		"negative": worlds.set_neighbors_many.bind(graph, [1], [-1], [], []),
		"nobody has the id 5": worlds.set_neighbors_many.bind(graph, [1], [1], [5], [1]),
		"must be a number": worlds.spawn.bind(graph, 3, {values = {Dark = "much"}}),
		"must be an id": worlds.send.bind("Bite", {target = "Ann"}),
		"no time": worlds.advance.bind(-1),
		"not a save": worlds.restore.bind("a shopping list".to_utf8_buffer()),
		"its own name": worlds.add_graph.bind(graph_of(GUARD.replace("0.25", "1"))),
	}
	for words: String in calls:
		calls[words].call()
		expect_error(words)
	same(worlds.get_digest(), before)
