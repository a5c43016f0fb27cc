# Answers question.json in Godot 3: after each step of the animations, the layers at each point.
extends SceneTree

var texture = ImageTexture.new()


func _init():
	# The server imports no images, so this one is put where the scene looks for it.
	var image = Image.new()
	image.load("res://art.png")
	texture.create_from_image(image)
	texture.take_over_path("res://art.png")
	call_deferred("answer")


func answer():
	var file = File.new()
	file.open("res://question.json", File.READ)
	var question = parse_json(file.get_as_text())
	var scene = load(question.scene).instance()
	root.add_child(scene)
	for step in question.steps:
		if step.has("advance"):
			var player = scene.get_node("AnimationPlayer")
			player.playback_process_mode = AnimationPlayer.ANIMATION_PROCESS_MANUAL
			if step.has("play"):
				player.stop()
				player.play(step.play)
			player.advance(step.advance)
		for _tick in 3:
			yield(self, "physics_frame")
		var layers = PoolStringArray()
		for point in question.points:
			var bits = 0
			for found in root.world_2d.direct_space_state.intersect_point(Vector2(point[0], point[1]), 64, [], 0x7fffffff, true, true):
				bits |= found.collider.collision_layer
			layers.append(str(bits))
		print("ANSWER ", layers.join(" "))
	quit()
