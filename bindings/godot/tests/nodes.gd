extends "suite.gd"
## Mind, MindThing and Minds.

const WOLF := """Graph(format: 1, nodes: {
	"Bite": Stimulus(),
	"Full": Emotion(decay: Never),
	"Plan": Choice(options: {
		"Attack": (score: "near(target) - 2 * Full", among: Near, perform: "Bite", lasts: 1),
	}),
}, edges: [Push(from: "Bite", to: "Full", weight: 0.75, on: Actor)])"""


func test_the_shared_scene_ends_with_its_digest() -> void:
	Minds.configure(7, 20)
	Minds.set_automatic(false)
	var apple := add(MindThing.new(), {custom_id = 10, tags = ["apple"]})
	var folk := []
	for id in [1, 2, 3]:
		var villager := {
			graph = load("res://scene/mind.ron"), custom_id = id, archetype = "Villager"
		}
		folk.append(add(Mind.new(), villager))
	folk[0].set("traits/Nerves", 0.9)
	for who: Mind in folk:
		who.set_nearness(apple, 1.0)
		for other: Mind in folk:
			if other != who:
				who.set_nearness(other, 0.5)
	Minds.step(20)
	folk[1].act("Shove", folk[0], {witnesses = [folk[2]], details = {force = 1.5}})
	Minds.step(40)
	folk[2].set_value("Darkness", 1)
	Minds.step(40)
	folk[1].free()
	Minds.step(100)
	var digest := FileAccess.get_file_as_string("res://scene/digest.txt").strip_edges()
	same(Minds.get_worlds().get_digest(), digest)


func test_minds_run_with_physics_and_signal_what_changes() -> void:
	var body := add(Node2D.new())
	var wolf := add(MindThing.new(), {tags = ["wolf"], subject_name = "Wolf"}, body)
	var ann := add(Mind.new(), {graph = graph_of(GUARD), archetype = "Coward"})
	var heard := []
	ann.label_changed.connect(func(label, from, to): heard.append([label, from, to]))
	ann.triggered.connect(func(stimulus, subject): heard.append([stimulus, subject]))
	same([ann.feel("Bite", body), wolf.act("Bite", ann)], [true, true])
	await until(func(): return heard.size() == 2)
	same(heard, [["Pose", "Easy", "Cowering"], ["Faint", null]])

	var ticks := Minds.get_worlds().get_ticks()
	await physics_frame
	paused = true
	await physics_frame
	await physics_frame
	paused = false
	same(Minds.get_worlds().get_ticks(), ticks + 1)

	body.free()
	same([ann.get_feeling("Dread", "Wolf"), Minds.find("Wolf")], [0.125 + 0.5, null])
	same(ann.get_feelings("Dread"), {MindWorlds.id_of("Wolf"): 0.625})


func test_two_graphs_feel_an_event_together_or_not_at_all() -> void:
	Minds.set_automatic(false)
	var ann := add(Mind.new(), {graph = graph_of(GUARD)})
	var wolf := add(Mind.new(), {graph = graph_of(WOLF, "wolf")})
	var heard := []
	wolf.refused.connect(func(stimulus, target, reason): heard.append([stimulus, target, reason]))
	wolf.picked.connect(func(choice, option, subject): heard.append([choice, option, subject]))
	ann.set_value("Dark", 1)
	same(Minds.why_not("Bite", {actor = wolf, target = ann}), "it is too dark")
	same(wolf.act("Bite", ann), false)
	wolf.set_nearness(ann, 1)
	while heard.is_empty():
		Minds.step()
	same(heard, [["Plan", "Attack", ann], ["Bite", ann, "it is too dark"]])
	same([ann.get_value("Fear"), wolf.get_value("Full")], [0.0, 0.0])
	ann.set_value("Dark", 0)
	Minds.step(120)
	same([ann.get_value("Fear"), wolf.get_value("Full")], [0.5, 0.75])


func test_a_cast_gives_values_tags_and_standings_whatever_the_order_of_nodes() -> void:
	var text := """Cast(format: 1, things: {"Oven": (tags: ["tool"])}, characters: {"Ann": (
		archetype: "Coward", sentiments: {"Dread": {"Bo": 0.5, "@tool": 0.25, "player": 0.375}})})"""
	write("res://made/people.cast.ron", text)
	var cast := load("res://made/people.cast.ron")
	var graph := graph_of(GUARD.replace("format: 1,", 'format: 1, named: ["player"],'))
	var oven := add(MindThing.new(), {cast = cast, subject_name = "Oven"})
	var ann := add(Mind.new(), {graph = graph, cast = cast, subject_name = "Ann"})
	var bo := add(Mind.new(), {graph = graph, subject_name = "Bo", custom_id = 2})
	bo.standings = {"Dread": {"Oven": 0.125}}
	var hero := add(MindThing.new(), {roles = ["player"]})
	same(
		[bo, oven, hero].map(func(other): return ann.get_feeling("Dread", other)),
		[0.5, 0.25, 0.375]
	)
	same([ann.get_value("Nerves"), bo.get_feeling("Dread", oven)], [0.75, 0.125])
	oven.set_tag("tool", false)
	ann.archetype = ""
	same(
		[ann.get_feeling("Dread", oven), Minds.get_worlds().get_archetype(ann.get_id())], [0.0, ""]
	)


func test_areas_give_nearness_in_two_and_three_dimensions() -> void:
	for d in ["2D", "3D"]:
		var right: Variant = Vector2.RIGHT if d == "2D" else Vector3.RIGHT
		var bodies := {}
		for kind in ["Area", "StaticBody"]:
			var shape: Resource = CircleShape2D.new() if d == "2D" else SphereShape3D.new()
			shape.radius = 50 if kind == "Area" else 1
			bodies[kind] = add(
				ClassDB.instantiate(kind + d), {position = right * 25 * bodies.size()}
			)
			add(ClassDB.instantiate("CollisionShape" + d), {shape = shape}, bodies[kind])
		var wolf := add(MindThing.new(), {}, bodies.StaticBody)
		var ann := add(Mind.new(), {graph = graph_of(GUARD), area = bodies.Area, reach = 100})
		var near := func(): return Minds.get_worlds().get_neighbors(ann.get_id())
		await until(func(): return not near.call().is_empty())
		same(near.call(), {wolf.get_id(): 0.75})
		wolf.act("Bite", null, {witnessed = true})
		same(ann.get_value("Fear"), 0.125)
		bodies.StaticBody.position = right * 500
		await until(func(): return near.call().is_empty())


func test_gossip_is_said_and_remembered_with_its_reasons() -> void:
	Minds.set_automatic(false)
	var village := load("res://scene/village.ron")
	var ann := add(Mind.new(), {graph = village, subject_name = "Ann"})
	var bo := add(Mind.new(), {graph = village}, add(Node.new(), {name = "Bo"}))
	var rogue := add(MindThing.new(), {display_name = "the rogue"})
	var lines := []
	ann.said.connect(func(text, line): lines.append([text, line.key]))
	rogue.act("Theft", null, {witnesses = [ann], details = {worth = 30, fence = "Cy"}, note = 77})
	ann.set_nearness(bo, 1)
	Minds.step(60)
	same(lines, [["Bo, a Theft by the rogue.", "Talk/Tell/1"]])
	var event: Dictionary = bo.get_memories("Crimes")[0].event
	same([Minds.find(event.teller), event.note], [ann, 77])
	same(event.details, {"worth": 30.0, "fence": Minds.id_of("Cy")})
	var reason: Dictionary = bo.get_reasons("Opinion", rogue)[0]
	same([reason.amount, reason.kind, reason.record.stimulus], [0.5 * -40, "record", "Theft"])
	Minds.skip(601)
	same(bo.get_feeling("Opinion", rogue), 0.0)


func test_a_save_comes_back_in_a_new_game_before_or_after_its_nodes() -> void:
	write("res://made/guard.ron", GUARD)
	var guard := func(who):
		return add(Mind.new(), {graph = load("res://made/guard.ron"), subject_name = who})
	for who in ["Ann", "Bo"]:
		guard.call(who).feel("Bite", "Wolf")
	var bytes := Minds.save()

	await new_game()
	var folk := ["Ann", "Cy"].map(guard)
	folk[1].feel("Bite")
	same(Minds.restore(bytes.slice(0, -1)), false)
	expect_error("cut short")
	same(folk[1].get_value("Fear"), 0.5)
	same(Minds.restore(bytes), true)
	folk.append(guard.call("Bo"))
	same(folk.map(func(who): return who.get_value("Fear")), [0.5, 0.0, 0.5])

	await new_game()
	same(Minds.restore(bytes), true)
	same(guard.call("Ann").get_feeling("Dread", "Wolf"), 0.25)


func test_a_mind_outlasts_a_move_and_outlasts_its_node_only_if_it_is_persistent() -> void:
	for persistent in [false, true]:
		var properties := {graph = graph_of(GUARD), subject_name = "Ann", persistent = persistent}
		var ann := add(Mind.new(), properties)
		ann.feel("Bite")
		ann.reparent(add(Node.new()))
		same(ann.get_value("Fear"), 0.5)
		ann.queue_free()
		var heir := add(Mind.new(), properties)
		same(heir.get_value("Fear"), 0.5 if persistent else 0.0)
		await process_frame
		await process_frame
		same([is_instance_valid(ann), heir.is_active()], [false, true])
		heir.free()


func test_a_saved_include_is_reloaded_and_a_broken_one_shows_its_line_and_cause() -> void:
	write("res://made/parts/fear.ron", GUARD.replace('to: "Dread"', 'to: "Dred"'))
	write(
		"res://made/deep/mind.ron",
		'Graph(format: 1, includes: [(file: "../parts/fear.ron")], nodes: {})'
	)
	var ann := add(Mind.new(), {graph = load("res://made/deep/mind.ron")})
	same([ann.is_active(), ann.feel("Bite"), ann.get_value("Fear")], [false, false, 0.0])
	same("res://made/parts/fear.ron:10:" in ann.graph.get_error(), true)
	expect_error('there is no node named "Dred"')

	write("res://made/parts/fear.ron", GUARD)
	await until(ann.is_active)
	ann.feel("Bite", "Wolf")
	write("res://made/parts/fear.ron", "Graph(")
	await until(func(): return ann.graph.get_error() != "")
	expect_error("the old graph runs on")
	write("res://made/parts/fear.ron", GUARD.replace("0.25", "0.0625"))
	await until(func(): return ann.graph.get_error() == "")
	ann.feel("Bite", "Wolf")
	same(ann.get_feeling("Dread", "Wolf"), 0.25 + 0.0625)


func test_the_inspector_gets_archetypes_and_traits_and_a_scene_keeps_them() -> void:
	write("res://made/inspected.ron", GUARD)
	var mind := Mind.new()
	mind.graph = load("res://made/inspected.ron")
	mind.archetype = "Coward"
	write("res://made/two.cast.ron", 'Cast(format: 1, characters: {"Ann": (), "Bo": ()})')
	mind.cast = load("res://made/two.cast.ron")
	mind.subject_name = "Ann"
	var hints := {}
	for property in mind.get_property_list():
		hints[property.name] = property.hint_string
	same(hints.subject_name, "Ann,Bo")
	same([hints.archetype, hints["traits/Nerves"]], ["Coward", "0.0,1.0,0.001"])
	same([mind.get("traits/Nerves"), mind.property_get_revert("traits/Nerves")], [0.75, 0.75])
	mind.set("traits/Nerves", 0.25)
	var scene := PackedScene.new()
	scene.pack(mind)
	mind.free()
	ResourceSaver.save(scene, "res://made/guard.tscn")
	same(add(load("res://made/guard.tscn").instantiate()).get_value("Nerves"), 0.25)


func test_each_mistake_names_its_cause_and_harms_nobody_else() -> void:
	var graph := graph_of(GUARD)
	var ann := add(Mind.new(), {graph = graph, subject_name = "Ann"})
	var misfits := [{subject_name = "Ann", graph = graph}, {graph = graph, archetype = "Cowrd"}, {}]
	misfits.append({graph = MindGraph.new()})
	var minds := misfits.map(func(properties): return add(Mind.new(), properties))
	same(minds.map(func(mind): return mind.is_active()), [false, false, false, false])
	minds[0].free()
	ann.get_value("Feer")
	ann.feel("Bitte")
	ann.feel("Bite", null, {intensty = 2})
	ann.feel("Bite", null, {intensity = NAN})
	ann.feel("Bite", add(Node.new()))
	ann.get_feeling("Dread", Vector2.ONE)
	Minds.skip(-1)
	Minds.configure(5)
	for words in ["give each its own", '"Coward"', "has no graph", "is empty", '"Fear"', '"Bite"']:
		expect_error(words)
	for words in [
		"intensty",
		"must be an id",
		"the intensity",
		"is no subject",
		"a skip lasts",
		"configure earlier"
	]:
		expect_error(words)
	same([ann.is_active(), ann.get_value("Fear")], [true, 0.0])
