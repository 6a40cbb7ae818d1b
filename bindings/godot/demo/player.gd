extends CharacterBody2D
## The stranger, who has no mind: a MindThing is enough for others to have feelings about.


func _physics_process(_delta: float) -> void:
	velocity = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * 170.0
	move_and_slide()
	position = position.clamp(Vector2(20, 60), Vector2(660, 530))


func _draw() -> void:
	draw_circle(Vector2.ZERO, 16.0, Color.WHITE, true, -1.0, true)
	var font := ThemeDB.fallback_font
	draw_string(font, Vector2(-16, 5), "You", HORIZONTAL_ALIGNMENT_CENTER, 32, 13, Color.BLACK)
