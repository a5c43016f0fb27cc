# Prints, for each frame of hero.tscn, which bodies and areas Godot's physics finds at the texels in points.json.
extends SceneTree

var textures = []


func _init():
	# The server imports no images, so this one is put where the scene looks for it.
	var image = Image.new()
	image.load("res://page.png")
	var texture = ImageTexture.new()
	texture.create_from_image(image)
	texture.take_over_path("res://page.png")
	textures.append(texture)
	call_deferred("answer")


func answer():
	var file = File.new()
	file.open("res://points.json", File.READ)
	var points = parse_json(file.get_as_text())
	var hero = load("res://scenes/hero.tscn").instance()
	hero.position = Vector2(100, 50)
	root.add_child(hero)
	var sprite = hero.get_child(0)
	for frame in range(3 if sprite is AnimatedSprite else 1):
		var size = (sprite.frames.get_frame(sprite.animation, frame) if sprite is AnimatedSprite else sprite.texture).get_size()
		if hero.has_node("HitboxFrames"):
			var player = hero.get_node("HitboxFrames")
			player.assigned_animation = sprite.animation
			player.seek(frame * 0.1 + 0.05, true)
		yield(self, "physics_frame")
		yield(self, "physics_frame")
		var corner = sprite.offset - (size / 2 if sprite.centered else Vector2())
		var answers = PoolStringArray()
		for point in points:
			var at = sprite.global_transform.xform(corner + Vector2(point[0], point[1]))
			var roles = 0
			for found in root.world_2d.direct_space_state.intersect_point(at, 64, [], 1, true, true):
				roles |= {"Hit": 2, "Hurt": 4}.get(found.collider.name, 1)
			answers.append(str(roles))
		print("frame %d of %dx%d: %s" % [sprite.frame, size.x, size.y, answers.join("")])
	quit()
