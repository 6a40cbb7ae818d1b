@tool
@icon("mind_thing.svg")
class_name MindThing
extends Node
## Lets its parent be near, act and be felt about, without feeling anything itself.
##
## Give one to the player, and to whatever else characters have feelings toward. It enters with its
## scene, and leaves when it is freed. Others' feelings toward it outlast that. Its properties say
## how it starts, so set them before its first use or the next physics frame.

## A cast that has its [member subject_name], and gives it all that it says of that name.
@export var cast: MindCast:
	set(value):
		cast = value
		_on_setup_changed()

## Who it is in saves, casts and standings. No two may share one. Without a name it is someone new
## in each run, whom no save brings back.
@export var subject_name := "":
	set(value):
		subject_name = value
		if Engine.is_editor_hint():
			update_configuration_warnings()

## What lines call it, if that is not its [member subject_name] or its parent's name.
@export var display_name := "":
	set(value):
		display_name = value
		if _has_entered():
			Minds.get_worlds().set_subject_name(get_id(), get_shown_name())

## The tags that it starts with, by which characters may have standings toward it.
@export var tags: PackedStringArray = []

## The names in the graphs' [code]named[/code] that it stands for, such as "player".
@export var roles: PackedStringArray = []

## Whether it lives on when the node is freed, as at a change of scene. The next node with its
## [member subject_name] takes it over.
@export var persistent := false

## Its id, if the game has its own. With 0, the id is made from [member subject_name].
@export var custom_id := 0


# Unlike _enter_tree, this also runs when a script that extends this one has its own.
func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		if what == NOTIFICATION_APPLICATION_FOCUS_IN and cast != null and cast.reload_if_changed():
			_on_setup_changed()
	elif what == NOTIFICATION_ENTER_TREE:
		Minds.runner().add(self)
	elif what == NOTIFICATION_PREDELETE and is_instance_valid(Minds.Runner.current):
		Minds.Runner.current.remove(self, persistent)


func _validate_property(property: Dictionary) -> void:
	if property.name == "subject_name" and cast != null:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(_names_in_cast())


func _get_configuration_warnings() -> PackedStringArray:
	return _find_faults()


## The id under which others keep their feelings toward it.
func get_id() -> int:
	return Minds.runner().id_of(self)


## What lines and the affectgraph editor call it.
func get_shown_name() -> String:
	if display_name or subject_name:
		return display_name if display_name else subject_name
	return name if get_parent() == null else get_parent().name


## Whether it is in play. It is not while its graph or its cast is broken, or does not fit it.
func is_active() -> bool:
	get_id()
	return _has_entered()


## Does something, to a subject or to nobody, and returns whether it was felt. The options are those
## of [method Minds.send].
func act(stimulus: String, target: Variant = null, options := {}) -> bool:
	return Minds.send(stimulus, options.merged({"actor": self, "target": target}, true))


## Whether it has a tag now, from wherever that came.
func has_tag(tag: String) -> bool:
	return is_active() and Minds.get_worlds().has_tag(get_id(), tag)


## Gives or takes a tag. Others' standings toward it follow.
func set_tag(tag: String, has := true) -> bool:
	if not is_active():
		# It may only be waiting for the first Mind.
		tags = Array(tags).filter(func(other: String) -> bool: return other != tag)
		if has:
			tags.append(tag)
		return true
	return Minds.get_worlds().set_tag(get_id(), tag, has)


func _has_entered() -> bool:
	return is_instance_valid(Minds.Runner.current) and Minds.Runner.current.has_entered(self)


func _on_setup_changed() -> void:
	if Engine.is_editor_hint():
		notify_property_list_changed()
		update_configuration_warnings()


func _names_in_cast() -> PackedStringArray:
	return cast.get_things() + cast.get_characters()


func _find_faults() -> PackedStringArray:
	if cast != null and cast.get_error():
		return [cast.get_error()]
	if cast != null and not subject_name in _names_in_cast():
		return ["Set Subject Name to one of the cast's: %s." % ", ".join(_names_in_cast())]
	return []
