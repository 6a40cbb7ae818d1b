extends Node2D
## Turns keys into events, and shows what everyone thinks of the player, and why.

const SAVE := "user://market.save"
const ARMS_LENGTH := 110.0

@onready var _player: MindThing = $Player/MindThing


func _process(_delta: float) -> void:
	var text := "[b]What they think of you[/b]\n"
	for character in $Folk.get_children():
		var opinion: float = character.mind.get_feeling("Opinion", _player)
		var shown := [character.color.to_html(), character.name, roundi(opinion)]
		text += "\n[b][color=%s]%s[/color]  %+d[/b]\n" % shown
		var amounts := {}
		for reason: Dictionary in character.mind.get_reasons("Opinion", _player):
			amounts[_describe(reason)] = amounts.get(_describe(reason), 0.0) + reason.amount
		for words: String in amounts:
			text += "    %+d  %s\n" % [roundi(amounts[words]), words]
	$Panel/Opinions.text = text


func _unhandled_key_input(event: InputEvent) -> void:
	match event.keycode if event.is_pressed() and not event.is_echo() else KEY_NONE:
		KEY_S:
			$Status.text = _act("Shove", "You shove %s.")
		KEY_A:
			$Status.text = _act("Present", "You give %s an apple.")
		KEY_N:
			Minds.skip(8 * 3600)
			$Status.text = "A night passes."
		KEY_K:
			FileAccess.open(SAVE, FileAccess.WRITE).store_buffer(Minds.save())
			$Status.text = "The minds are saved."
		KEY_L:
			var bytes := FileAccess.get_file_as_bytes(SAVE)
			var is_loaded := not bytes.is_empty() and Minds.restore(bytes)
			$Status.text = "The minds are loaded." if is_loaded else "There is no save to load."
			get_tree().call_group("characters", "queue_redraw")


func _act(stimulus: String, done: String) -> String:
	var folk := $Folk.get_children()
	var distance := func(other: Node2D) -> float:
		return other.position.distance_to($Player.position)
	folk.sort_custom(func(a: Node2D, b: Node2D) -> bool: return distance.call(a) < distance.call(b))
	var nearest: Node2D = folk[0]
	if distance.call(nearest) > ARMS_LENGTH:
		return "Nobody is near enough."
	var refusal := Minds.why_not(stimulus, {actor = _player, target = nearest})
	if refusal:
		return "%s is %s." % [nearest.name, refusal]
	_player.act(stimulus, nearest, {witnessed = true})
	return done % nearest.name


func _describe(reason: Dictionary) -> String:
	if reason.kind != "record":
		var kinds := {"standing": "you are a stranger", "learned": "what it has seen and heard"}
		return kinds.get(reason.kind, "it can go no further")
	var event: Dictionary = reason.record.event
	if event.stimulus == "Present":
		return "an apple"
	var text := "you shoved " + Minds.find(event.target).get_shown_name()
	return (
		text
		if event.teller == null
		else text + ", says " + Minds.find(event.teller).get_shown_name()
	)
