# Answers question.json in Godot 4: after each step of the animations, the layers at each point.
# The scene is first saved again, as the editor saves it.
extends SceneTree

var texture


func _initialize():
	# Nothing has been imported, so the image is put where the scene looks for it.
	texture = ImageTexture.create_from_image(Image.load_from_file("res://art.png"))
	texture.take_over_path("res://art.png")
	await process_frame
	var question = JSON.parse_string(FileAccess.get_file_as_string("res://question.json"))
	var edited = load(question.scene).instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	var packed = PackedScene.new()
	packed.pack(edited)
	ResourceSaver.save(packed, "res://saved.tscn")
	var scene = load("res://saved.tscn").instantiate()
	root.add_child(scene)
	for step in question.steps:
		if step.has("advance"):
			var player = scene.get_node("AnimationPlayer")
			player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
			if step.has("play"):
				player.stop(true)
				player.play(step.play)
				player.advance(0)
			player.advance(step.advance)
		for tick in 3:
			await physics_frame
		var layers = PackedStringArray()
		for point in question.points:
			layers.append(str(find_layers(Vector2(point[0], point[1]))))
		print("ANSWER ", " ".join(layers))
	edited.free()
	quit()


func find_layers(point):
	var query = PhysicsPointQueryParameters2D.new()
	query.position = point
	query.collide_with_areas = true
	var bits = 0
	for found in root.world_2d.direct_space_state.intersect_point(query, 64):
		bits |= found.collider.collision_layer if found.collider is Area2D else PhysicsServer2D.body_get_collision_layer(found.rid)
	return bits
