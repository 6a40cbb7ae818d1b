@tool
@icon("mind.svg")
class_name Mind
extends MindThing
## Gives its parent feelings, which follow a [MindGraph].
##
## Add it under a character, and drop a graph's [code].ron[/code] file on [member graph]. The
## graph's archetypes and Traits then show in the inspector.
## [codeblock]
## $Mind.label_changed.connect(func(label, from, to): print(label, " is now ", to))
## $Mind.feel("Insult", player)
## print($Mind.get_feeling("Grudge", player))
## [/codeblock]
## [Minds] says how a subject may be given. A wrong name is logged, and reads as 0 or as empty.

## A Label entered another state.
signal label_changed(label: String, from: String, to: String)
## A Choice picked an option, or was left with its [code]otherwise[/code]. If the option performs an
## event, that has been felt. [param subject] is [code]null[/code] if there is none, or it is gone.
signal picked(choice: String, option: String, subject: MindThing)
## The character said one of a state's lines. To translate it, use the [code]key[/code] and the
## [code]values[/code] of [param line].
signal said(text: String, line: Dictionary)
## A Stimulus's [code]when[/code] became true, and the character has felt the event.
signal triggered(stimulus: String, subject: MindThing)
## The graph of its target refused an event that one of its Choices performed, so nobody felt it.
signal refused(stimulus: String, target: MindThing, reason: String)

const _TRAITS := "traits/"

## The graph that it runs. Setting another during play starts the character afresh.
@export var graph: MindGraph:
	set(value):
		if value == graph:
			return
		graph = value
		_on_setup_changed()
		if (is_inside_tree() or _has_entered()) and not Engine.is_editor_hint():
			Minds.runner().remove(self)
			Minds.runner().add(self)

## One of the graph's archetypes. Setting another during play swaps its standings and tags, and
## keeps its values, feelings and memories.
@export var archetype := "":
	set(value):
		archetype = value
		_on_setup_changed()
		if _has_entered():
			Minds.get_worlds().set_archetype(get_id(), value)

## Where its feelings rest, toward names and tags: [code]{"Liking": {"@orc": -0.5}}[/code].
@export var standings := {}

## An [Area2D] or an [Area3D]. The subjects whose bodies or areas overlap it are the character's
## neighbours. They are looked up five times a second.
@export var area: Node:
	set(value):
		area = value
		if area != null:
			add_to_group("affectgraph_looking")
		elif is_in_group("affectgraph_looking"):
			remove_from_group("affectgraph_looking")
		if Engine.is_editor_hint():
			update_configuration_warnings()

## The distance from the middle of [member area] at which nearness has fallen from 1 to 0. With 0,
## everyone in the area has a nearness of 1.
@export_range(0, 1000, 0.1, "or_greater") var reach := 0.0

## Its starting values by node, over those of its cast and its archetype. The inspector shows the
## Traits among them.
@export_storage var values := {}


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_IN and Engine.is_editor_hint() and graph != null:
		var error := graph.get_error()
		if graph.reload_if_changed() or error != graph.get_error():
			_on_setup_changed()


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name == "archetype" and graph != null:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(graph.get_archetypes())


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for node in graph.get_nodes("Trait") if graph != null else PackedStringArray():
		var about := graph.describe(node)
		if about.is_settable:
			var step := pow(10, floor(log(maxf(about.max - about.min, 1e-6)) / log(10)) - 3)
			var property := {"name": _TRAITS + node, "type": TYPE_FLOAT}
			property.usage = PROPERTY_USAGE_EDITOR
			property.hint = PROPERTY_HINT_RANGE
			property.hint_string = "%s,%s,%s" % [about.min, about.max, step]
			properties.append(property)
	return properties


func _get(property: StringName) -> Variant:
	var node := _trait_in(property)
	if not node:
		return null
	return get_value(node) if _has_entered() else values.get(node, _usual_value(node))


func _set(property: StringName, value: Variant) -> bool:
	var node := _trait_in(property)
	if not node:
		return false
	if _has_entered():
		set_value(node, value)
		return true
	values = values.merged({node: value}, true)
	if Engine.is_editor_hint() and value == _usual_value(node):
		values.erase(node)
	return true


func _property_can_revert(property: StringName) -> bool:
	return not _trait_in(property).is_empty()


func _property_get_revert(property: StringName) -> Variant:
	return _usual_value(_trait_in(property)) if _trait_in(property) else null


## Has something happen to the character, done by a subject or by nobody, and returns whether it was
## felt. The options are those of [method Minds.send].
func feel(stimulus: String, actor: Variant = null, options := {}) -> bool:
	var event := options.merged({"actor": actor, "target": self}, true)
	return is_active() and Minds.send(stimulus, event)


## A node's value.
func get_value(node: String) -> float:
	return _ask(0.0, &"get_value", [node])


## Sets a Signal, a Trait, an Emotion, a Mood or a Drive, clamped to its range.
func set_value(node: String, value: float) -> bool:
	return _ask(false, &"set_value", [node, value])


## The state of a Label or a Choice or, with [param toward], that of a Label toward one subject.
func get_state(node: String, toward: Variant = null) -> String:
	if typeof(toward) == TYPE_NIL:
		return _ask("", &"get_state", [node])
	return _ask("", &"get_state_toward", [node, Minds.id_of(toward)])


## Whom or what a Choice's pick is toward, unless that one is gone.
func get_pick_subject(choice: String) -> MindThing:
	return Minds.find(_ask({}, &"get_pick", [choice]).get("subject"))


## What it feels toward a subject: a Sentiment, a Formula, or a Memory's total.
func get_feeling(node: String, toward: Variant) -> float:
	return _ask(0.0, &"get_feeling", [node, Minds.id_of(toward)])


## A Sentiment toward everyone whom it knows, by id. [method Minds.find] gives their nodes.
func get_feelings(sentiment: String) -> Dictionary:
	return _ask({}, &"get_feelings", [sentiment])


## Writes a feeling, to seed a past or to forgive.
func set_feeling(sentiment: String, toward: Variant, value: float) -> bool:
	return _ask(false, &"set_feeling", [sentiment, Minds.id_of(toward), value])


## Sets where a feeling rests, toward a subject or a tag such as "@orc".
func set_standing(sentiment: String, toward: Variant, standing: float) -> bool:
	var whom: Variant = toward if str(toward).begins_with("@") and toward is not Node else null
	return _ask(
		false, &"set_standing", [sentiment, whom if whom else Minds.id_of(toward), standing]
	)


## The live records of a Memory, as [method MindWorlds.get_memories] gives them.
func get_memories(memory: String) -> Array:
	return _ask([], &"get_memories", [memory])


## The parts that a value is made of now, for a tooltip, as [method MindWorlds.get_reasons] gives
## them.
func get_reasons(node: String, toward: Variant = null) -> Array:
	if not is_active():
		return []
	return Minds.get_worlds().get_reasons(get_id(), node, Minds.id_of(toward))


## Says how near a subject is, from 0 to 1. Use it for a character that has no [member area].
func set_nearness(subject: Variant, nearness: float) -> bool:
	return _ask(false, &"set_nearness", [Minds.id_of(subject), nearness])


## Looks up who is in [member area] now.
func look_around() -> void:
	if not (is_instance_valid(area) and _is_area() and area.monitoring and is_active()):
		return
	var near := {}
	for node: Node in area.get_overlapping_bodies() + area.get_overlapping_areas():
		var other := Minds.thing_of(node)
		if other != null and other != self and other.is_active():
			var distance: float = area.global_position.distance_to(node.global_position)
			near[other.get_id()] = clampf(1.0 - distance / reach, 0.0, 1.0) if reach > 0.0 else 1.0
	Minds.get_worlds().set_neighbors(get_id(), near)


# A null is a subject that Minds.id_of has complained of.
func _ask(otherwise: Variant, method: StringName, arguments: Array) -> Variant:
	if not is_active() or arguments.has(null):
		return otherwise
	return Minds.get_worlds().callv(method, [get_id()] + arguments)


func _is_area() -> bool:
	return area.is_class("Area2D") or area.is_class("Area3D")


func _trait_in(property: StringName) -> String:
	if graph == null or not property.begins_with(_TRAITS):
		return ""
	var node := property.trim_prefix(_TRAITS)
	return node if graph.describe(node).get("kind") == "Trait" else ""


func _usual_value(node: String) -> float:
	var role := cast.describe(subject_name) if cast != null else {}
	var kind: String = archetype if archetype else role.get("archetype", "")
	return role.get("values", {}).get(node, graph.describe(node, kind).value)


func _names_in_cast() -> PackedStringArray:
	return cast.get_characters()


func _find_faults() -> PackedStringArray:
	var faults := super()
	if area != null and not _is_area():
		faults.append("Area must be an Area2D or an Area3D.")
	if graph == null or not (graph.is_ready() or graph.get_error()):
		faults.append("Drop a graph's .ron file on Graph.")
	elif graph.get_error():
		faults.append(graph.get_error())
	else:
		if archetype and not archetype in graph.get_archetypes():
			faults.append('The graph has no archetype "%s".' % archetype)
		for node: String in values:
			if graph.describe(node).is_empty():
				faults.append(
					'The graph has no node "%s", so its starting value is ignored.' % node
				)
	return faults
