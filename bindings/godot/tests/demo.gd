extends "suite.gd"
## The demo, played by its keys. It also runs from an exported pack.


func press(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.pressed = true
	root.push_input(event)


func test_a_shove_is_felt_passed_on_saved_and_slept_off() -> void:
	var market := add(load("res://market.tscn").instantiate())
	var opinion := func(who): return Minds.find(who).get_feeling("Opinion", "Player")
	await until(func(): return Minds.get_worlds().get_onlookers(Minds.id_of("Player")).size() > 0)
	same(["Ann", "Bo", "Rex"].map(opinion), [-10.0, 10.0, 0.0])
	press(KEY_S)
	press(KEY_S)
	press(KEY_A)
	same(
		[opinion.call("Ann"), market.get_node("Status").text],
		[-70.0, "Ann is too angry to take it."]
	)

	for character in market.get_node("Folk").get_children():
		character.set_physics_process(false)
	market.get_node("Folk/Bo").position = market.get_node("Folk/Ann").position + Vector2(0, -100)
	Minds.find("Ann").set_feeling("Grudge", "Player", 0)
	await until(func(): return opinion.call("Bo") == 10.0 - 2 * 15.0)
	await process_frame
	await process_frame
	same("you shoved Ann, says Ann" in market.get_node("Panel/Opinions").text, true)
	press(KEY_K)
	press(KEY_N)
	same(opinion.call("Ann"), -10.0)
	press(KEY_L)
	same(opinion.call("Ann"), -70.0)
