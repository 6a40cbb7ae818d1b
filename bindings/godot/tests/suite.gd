extends SceneTree
## Runs each test_ method of the script that extends it, in a game with no minds yet.
## A test fails if it logs an error that it has not asked for with expect_error.

## Nothing decays, so that values can be worked out by hand.
const GUARD := """Graph(format: 1, nodes: {
	"Dark": Signal(),
	"Nerves": Trait(value: 0.5),
	"Bite": Stimulus(requires: [(that: "target.Dark < 0.5", reason: "it is too dark")]),
	"Dread": Sentiment(decay: Never),
	"Fear": Emotion(decay: Never),
	"Pose": Label(by: Bands(of: "Fear", from: {"Easy": 0, "Cowering": 0.3})),
	"Faint": Stimulus(when: "Fear > 0.9"),
}, edges: [
	Push(from: "Bite", to: "Dread", weight: 0.25),
	Push(from: "Bite", to: "Fear", weight: 0.5),
	Push(from: "Bite", to: "Fear", weight: 0.125, on: Witness),
], archetypes: {"Coward": (values: {"Nerves": 0.75}, sentiments: {"Dread": {"@wolf": 0.125}})})"""

var stage: Node
var _log := Log.new()
var _failures := 0
var _checks := 0


class Log:
	extends Logger
	var errors: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, type, _traces) -> void:
		if type != ERROR_TYPE_WARNING:
			errors.append(code + rationale)


func _initialize() -> void:
	OS.add_logger(_log)
	_run.call_deferred()


func same(found: Variant, expected: Variant) -> void:
	_checks += 1
	if typeof(found) != typeof(expected) or found != expected:
		push_error("found %s, expected %s" % [found, expected])


func expect_error(words: String) -> void:
	var others := _log.errors.filter(func(error: String) -> bool: return words not in error)
	var is_found := others.size() < _log.errors.size()
	_log.errors = others
	same("an error with " + words if is_found else "none", "an error with " + words)


func graph_of(text: String, name := "guard") -> MindGraph:
	return MindGraph.from_text(text, name)


func add(node: Node, properties := {}, parent: Node = stage) -> Node:
	for property: String in properties:
		node.set(property, properties[property])
	parent.add_child(node)
	return node


func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## The limit only keeps a failure from hanging.
func until(is_done: Callable) -> void:
	for frame in 3000:
		if is_done.call():
			return
		await physics_frame
	push_error("it never happened")


func new_game() -> void:
	if stage != null:
		stage.free()
	await process_frame
	if is_instance_valid(Minds.Runner.current):
		Minds.Runner.current.free()
	stage = add(Node.new(), {}, root)


func _run() -> void:
	for method in get_method_list():
		if method.name.begins_with("test_"):
			await new_game()
			_checks = 0
			await call(method.name)
			var has_passed := _log.errors.is_empty() and _checks > 0
			print("ok     " if has_passed else "FAILED ", method.name)
			for error in _log.errors:
				print("    ", error)
			_failures += int(not has_passed)
			_log.errors.clear()
	print("all passed" if _failures == 0 else "%d failed" % _failures)
	OS.remove_logger(_log)
	quit(mini(_failures, 1))
