extends CharacterBody2D
## A villager or a dog. Its Mind decides what to do, and this script walks and draws.

const FIELD := Rect2(110, 90, 460, 430)
const SPEED := 55.0
## How far it likes to be from the subject of each plan.
const DISTANCES := {"Tell": 100.0, "Follow": 55.0, "Growl": 80.0, "Avoid": 400.0}

@export var color := Color.WHITE
@export var is_dog := false

var _goal := Vector2.ZERO
var _speech_left := 0.0

@onready var mind: Mind = $Mind


func _physics_process(delta: float) -> void:
	var plan := mind.get_state("Plan")
	var subject := mind.get_pick_subject("Plan")
	if subject != null:
		var there: Vector2 = subject.get_parent().position
		_goal = there + there.direction_to(position) * DISTANCES[plan]
	elif _goal == Vector2.ZERO or position.distance_to(_goal) < 5.0 or randf() < delta / 8.0:
		_goal = FIELD.position + FIELD.size * Vector2(randf(), randf())
	_goal = _goal.clamp(FIELD.position, FIELD.end)
	velocity = (_goal - position).limit_length(SPEED)
	move_and_slide()
	$Caption.text = "%s: %s" % [name, plan.to_lower()]
	_speech_left -= delta
	$Speech.visible = _speech_left > 0.0


func _draw() -> void:
	var frown: int = {"Cross": 1, "Furious": 2}.get(mind.get_state("Face"), 0)
	draw_circle(Vector2.ZERO, 16.0, color.lerp(Color.RED, 0.3 * frown), true, -1.0, true)
	for side in [-1, 1]:
		if is_dog:
			draw_circle(Vector2(15 * side, -7), 7.0, color.darkened(0.4), true, -1.0, true)
		draw_circle(Vector2(6 * side, -4), 2.0, Color.BLACK, true, -1.0, true)
	var mouth := [Vector2(-6, 6), Vector2(0, 9 - 3.5 * frown), Vector2(6, 6)]
	draw_polyline(mouth, Color.BLACK, 1.5, true)


func _on_label_changed(_label: String, _from: String, _to: String) -> void:
	queue_redraw()


func _on_said(text: String, _line: Dictionary) -> void:
	$Speech.text = text
	$Speech.reset_size()
	$Speech.position = Vector2(-$Speech.size.x / 2.0, -46.0)
	_speech_left = 2.5
