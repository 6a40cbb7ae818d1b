class_name Minds
extends Object
## The calls that concern every [Mind] in the game: events, time and saves.
##
## They are all static, and there is nothing to add to a scene. Minds run in each physics frame.
## [codeblock]
## Minds.send("Theft", {actor = player, target = stall, witnessed = true})
## var bytes := Minds.save()
## [/codeblock]
## A [b]subject[/b] may be given as a [MindThing], as the node that has one as its child, by its
## [member MindThing.subject_name] or by its id. The last two also name one who is dead or away.

const Runner := preload("runner.gd")


## Makes something happen, and returns whether it was felt. If the mind of one who takes part
## refuses it, nobody feels it. Each option may be left out:[br]
## - [code]actor[/code] and [code]target[/code] are subjects;[br]
## - [code]witnesses[/code] is an array of subjects;[br]
## - [code]witnessed = true[/code] adds everyone who has the actor near them;[br]
## - [code]intensity[/code] scales every push;[br]
## - [code]details[/code] gives numbers, subjects or arrays of subjects by name;[br]
## - [code]note[/code] is an int of your own, which records of the event keep.
static func send(stimulus: String, options := {}) -> bool:
	return get_worlds().send(stimulus, _with_ids(options))


## The reason for which [method send] would be refused now, or [code]""[/code] if it would not.
static func why_not(stimulus: String, options := {}) -> String:
	return get_worlds().why_not(stimulus, _with_ids(options))


## A subject's id, or [code]null[/code] for [code]null[/code].
static func id_of(subject: Variant) -> Variant:
	if typeof(subject) in [TYPE_NIL, TYPE_INT]:
		return subject
	if typeof(subject) in [TYPE_STRING, TYPE_STRING_NAME]:
		return _settled().ids.get(str(subject), MindWorlds.id_of(subject))
	if not is_instance_valid(subject) and typeof(subject) == TYPE_OBJECT:
		push_error("this node has been freed; name it by its subject_name or its id")
		return null
	var thing := thing_of(subject) if subject is Node else null
	if thing == null:
		push_error("%s is no subject; give it a Mind or a MindThing as a child" % str(subject))
		return null
	return runner().id_of(thing)


## The [Mind] or [MindThing] of a subject, or [code]null[/code] if it is dead or away.
static func find(subject: Variant) -> MindThing:
	return _settled().subjects.get(id_of(subject))


## The node itself if it is a [MindThing], or else the first of its children that is one.
static func thing_of(node: Node) -> MindThing:
	if node is MindThing:
		return node
	for child in node.get_children():
		if child is MindThing:
			return child
	return null


## Every mind of every graph, to store with the rest of your save.
static func save() -> PackedByteArray:
	return get_worlds().save()


## Goes on from a save. Nodes take over the saved subjects with their names or ids, now or when they
## enter the tree, and those that the save lacks start afresh. A damaged save changes nothing.
static func restore(bytes: PackedByteArray) -> bool:
	return runner().restore(bytes)


## Passes a long time quickly, for a night's sleep or a journey.
static func skip(seconds: float) -> bool:
	var has_skipped := get_worlds().skip(seconds)
	runner().emit_notices()
	return has_skipped


## With [code]false[/code], time passes only by [method step] and [method skip].
static func set_automatic(is_automatic: bool) -> void:
	runner().is_automatic = is_automatic


## Runs ticks now, for a game with turns or in lockstep, and emits the minds' signals.
static func step(ticks := 1) -> void:
	get_worlds().step(ticks)
	runner().emit_notices()


## Sets the seed and the tick rate. Call it before any [Mind] is used, as in an autoload or your
## main scene's [code]_init[/code]. Without it the seed is 0, and the rate is that of physics.
static func configure(world_seed: int, ticks_per_second := Engine.physics_ticks_per_second) -> void:
	var worlds: MindWorlds = runner().worlds
	if not worlds.get_graphs().is_empty():
		if worlds.seed != world_seed or worlds.ticks_per_second != ticks_per_second:
			push_error("minds are running already; call Minds.configure earlier")
		return
	worlds.seed = world_seed
	worlds.ticks_per_second = ticks_per_second


## What runs the minds, for its other calls. Leave its time and its notices to this class.
static func get_worlds() -> MindWorlds:
	return _settled().worlds


## The node that steps the minds. It is the add-on's own, and may change in any release.
static func runner() -> Runner:
	if not is_instance_valid(Runner.current):
		Runner.current = Runner.new()
		(Engine.get_main_loop() as SceneTree).root.add_child.call_deferred(Runner.current)
	return Runner.current


static func _settled() -> Runner:
	runner().settle()
	return runner()


static func _with_ids(options: Dictionary) -> Dictionary:
	var all := {}
	for key: Variant in options:
		var value: Variant = options[key]
		if str(key) in ["actor", "target", "witnesses"]:
			value = _as_ids(value)
		elif str(key) == "details" and value is Dictionary:
			value = {}
			for detail: Variant in options[key]:
				value[detail] = _as_ids(options[key][detail])
		all[str(key)] = value
	if all.get("witnessed", false) and all.get("actor") is int:
		all["witnesses"] = all.get("witnesses", []) + Array(get_worlds().get_onlookers(all.actor))
	all.erase("witnessed")
	return all


static func _as_ids(value: Variant) -> Variant:
	if typeof(value) in [TYPE_ARRAY, TYPE_PACKED_INT64_ARRAY, TYPE_PACKED_STRING_ARRAY]:
		var ids := []
		for subject: Variant in value:
			ids.append(id_of(subject))
		return ids
	if typeof(value) in [TYPE_NIL, TYPE_FLOAT]:
		return value
	# What is no subject must stop the event, and not pass for nobody.
	var id: Variant = id_of(value)
	return str(value) if id == null else id
