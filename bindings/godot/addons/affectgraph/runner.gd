extends Node
# Keeps the game's MindWorlds in step with its nodes, steps them, and emits the nodes' signals.
# It is made on first use, under the tree's root. Games call it through Minds.

const SECONDS_BETWEEN_RELOADS := 0.5
const SECONDS_BETWEEN_LOOKS := 0.2

static var current: Node

var worlds := MindWorlds.new()
var is_automatic := true
# By id.
var subjects := {}
# The id of each subject_name.
var ids := {}

var _ids_by_instance := {}
var _arriving: Array[Node] = []
# Those whose graph or cast is broken, or does not fit them. They are tried again after a change.
var _waiting: Array[Node] = []
var _resources: Array[Resource] = []
var _random := RandomNumberGenerator.new()
var _until_reload := 0.0
var _can_attach := OS.is_debug_build()


func _init() -> void:
	name = "Minds"
	worlds.ticks_per_second = Engine.physics_ticks_per_second
	# The editor is answered while the game is paused, and minds feel a frame's events in that frame.
	process_mode = Node.PROCESS_MODE_ALWAYS
	process_physics_priority = 100


func _process(delta: float) -> void:
	if not OS.is_debug_build():
		return
	if _can_attach:
		var game: String = ProjectSettings.get_setting("application/config/name")
		_can_attach = worlds.serve_editor(game if game else "Godot")
	_until_reload -= delta
	if _until_reload <= 0.0:
		_until_reload = SECONDS_BETWEEN_RELOADS
		for resource: Resource in _resources.duplicate():
			resource.reload_if_changed()


func _physics_process(delta: float) -> void:
	if not is_automatic or get_tree().paused:
		return
	settle()
	_look_around(delta)
	if is_equal_approx(delta * worlds.ticks_per_second, 1.0):
		worlds.step()
	else:
		worlds.advance(delta)
	emit_notices()


# It enters at the next call or tick, so that a script may still set it up.
func add(subject: Node) -> void:
	if not _ids_by_instance.has(subject.get_instance_id()):
		_ids_by_instance[subject.get_instance_id()] = null
		_arriving.append(subject)


func remove(subject: Node, stays := false) -> void:
	var id: Variant = _ids_by_instance.get(subject.get_instance_id())
	if id == null:
		_arriving.erase(subject)
	_ids_by_instance.erase(subject.get_instance_id())
	_waiting.erase(subject)
	if id != null and subjects.get(id) == subject:
		subjects.erase(id)
		if not stays and worlds.has_subject(id):
			worlds.despawn(id)


func id_of(subject: Node) -> int:
	add(subject)
	settle()
	return _ids_by_instance[subject.get_instance_id()]


func has_entered(subject: Node) -> bool:
	var id: Variant = _ids_by_instance.get(subject.get_instance_id())
	return id != null and subjects.get(id) == subject and not _waiting.has(subject)


func settle() -> void:
	if _arriving.is_empty():
		return
	var newcomers := _arriving.duplicate()
	_arriving.clear()
	# Everyone has an id and a role first, since a cast's standings may be toward any of them.
	var enrolled := newcomers.filter(_enrol)
	var graphs := worlds.get_graphs().size()
	_enter_all(enrolled)
	var has_role := func(subject: Node) -> bool: return not subject.roles.is_empty()
	if worlds.get_graphs().size() != graphs or enrolled.any(has_role):
		_retry(enrolled)


func restore(bytes: PackedByteArray) -> bool:
	settle()
	if not worlds.restore(bytes):
		return false
	for graph in worlds.get_graphs():
		_follow(graph)
	_waiting.clear()
	for subject: Node in subjects.values():
		_bind_roles(subject)
	_enter_all(subjects.values())
	return true


func emit_notices() -> void:
	for notice in worlds.drain_notices():
		var mind: Node = subjects.get(notice.who)
		if mind == null or not mind.has_signal("picked"):
			continue
		var subject: Node = subjects.get(notice.get("subject"))
		match notice.kind:
			"label":
				mind.label_changed.emit(notice.node, notice.from, notice.state)
			"pick":
				mind.picked.emit(notice.node, notice.state, subject)
			"trigger":
				mind.triggered.emit(notice.node, subject)
			"refusal":
				mind.refused.emit(notice.node, subject, notice.reason)
		if notice.get("line") != null and is_instance_valid(mind):
			mind.said.emit(notice.line.text, notice.line)


func _enrol(subject: Node) -> bool:
	var id: int = subject.custom_id
	if id == 0 and subject.subject_name:
		id = MindWorlds.id_of(subject.subject_name)
	elif id == 0:
		id = _random.randi() << 31 | _random.randi()
	_ids_by_instance[subject.get_instance_id()] = id
	var rival: Node = subjects.get(id)
	if rival != null and not _is_on_its_way_out(rival):
		var both := [_describe(subject), _describe(rival)]
		push_error("%s is left out, as %s has its subject_name or id; give each its own" % both)
		return false
	if rival != null and not rival.persistent and worlds.has_subject(id):
		worlds.despawn(id)
	_waiting.erase(rival)
	subjects[id] = subject
	if subject.subject_name:
		ids[subject.subject_name] = id
	_bind_roles(subject)
	return true


func _bind_roles(subject: Node) -> void:
	for role: String in subject.roles:
		worlds.bind_name(role, _ids_by_instance[subject.get_instance_id()])


# Minds come first, since a thing needs a graph's world to be in.
func _enter_all(all: Array) -> void:
	for has_mind: bool in [true, false]:
		for subject: Node in all:
			if ("graph" in subject) == has_mind and not _enter(subject):
				_waiting.append(subject)


func _retry(except: Array = []) -> void:
	var again := _waiting.filter(func(subject: Node) -> bool: return not except.has(subject))
	for subject: Node in again:
		_waiting.erase(subject)
	_enter_all(again)


# It takes over a subject who is there already, from a save or from a persistent node.
func _enter(subject: Node) -> bool:
	var id: int = _ids_by_instance[subject.get_instance_id()]
	var options := {"name": subject.subject_name, "cast": subject.cast, "tags": subject.tags}
	if subject.cast != null and not _follow(subject.cast):
		return false
	if "graph" in subject:
		if not _enter_mind(subject, id, options):
			return false
	elif not worlds.has_subject(id):
		if worlds.get_graphs().is_empty() or not worlds.spawn_thing(id, options):
			return false
	worlds.set_subject_name(id, subject.get_shown_name())
	return true


func _enter_mind(mind: Node, id: int, options: Dictionary) -> bool:
	if mind.graph == null:
		push_error("%s has no graph; give it a .ron file" % _describe(mind))
		return false
	if not _follow(mind.graph):
		return false
	if worlds.has_mind(id, mind.graph):
		return true
	if worlds.has_subject(id):
		worlds.despawn(id)
	# The inspector cannot show a value whose Trait has gone, so that must not keep the mind out.
	var values: Dictionary = mind.values.duplicate()
	for node: String in mind.values:
		if mind.graph.describe(node).is_empty():
			push_warning('%s: its graph has no node "%s" to start' % [_describe(mind), node])
			values.erase(node)
	options.merge({"ids": ids, "archetype": mind.archetype, "values": values})
	options.standings = _with_ids(mind.standings)
	if worlds.spawn(mind.graph, id, options):
		return true
	push_error("%s has no mind: %s" % [_describe(mind), worlds.get_last_error()])
	return false


func _with_ids(standings: Dictionary) -> Dictionary:
	var all := standings.duplicate(true)
	for toward: Variant in all.values():
		for whom: Variant in toward.keys() if toward is Dictionary else []:
			if ids.has(whom):
				toward[ids[whom]] = toward[whom]
				toward.erase(whom)
	return all


# Watches a graph or a cast for changes, and returns whether it can be used.
func _follow(resource: Resource) -> bool:
	if not _resources.has(resource):
		_resources.append(resource)
		resource.changed.connect(_on_changed.bind(resource.get_instance_id()))
		if not resource.is_ready() and not resource.get_error():
			push_error("this %s is empty; load one from a .ron file" % resource.get_class())
	return resource.is_ready()


func _on_changed(instance: int) -> void:
	var resource := instance_from_id(instance)
	if resource.is_ready() and not resource.get_error():
		if resource is MindGraph:
			worlds.reload(resource)
		_retry()


# Each mind looks a few times a second, and not all in the same frame.
func _look_around(delta: float) -> void:
	var period := maxi(1, roundi(SECONDS_BETWEEN_LOOKS / maxf(delta, 0.001)))
	var group := "affectgraph_looking"
	var lookers := get_tree().get_nodes_in_group(group)
	for index in range(Engine.get_physics_frames() % period, lookers.size(), period):
		lookers[index].look_around()


func _is_on_its_way_out(node: Node) -> bool:
	if not node.is_inside_tree():
		return true
	while node != null and not node.is_queued_for_deletion():
		node = node.get_parent()
	return node != null


func _describe(subject: Node) -> String:
	return str(subject.get_path()) if subject.is_inside_tree() else subject.get_shown_name()
