# The parts of the recorder that are for Godot 4.
extends "godot_recorder.gd"

func start(running: SceneTree) -> void:
	begin(running, "godot")
	var packed: PackedScene = load(OS.get_environment("HITSCOPE_SCENE"))
	if packed == null:
		tree.quit(1)
		return
	var scene: Node = packed.instantiate()
	tree.root.add_child(scene)
	tree.current_scene = scene

func listen(source: Object, event: String, target: Object, method: String) -> void:
	if not source.is_connected(event, Callable(target, method)):
		source.connect(event, Callable(target, method))

func open_log(path: String) -> FileAccess:
	return FileAccess.open(path, FileAccess.WRITE)

func flush_log() -> void:
	file.flush()

func to_text(record: Dictionary) -> String:
	return JSON.stringify(record)

func count_milliseconds() -> int:
	return tick * 1000 / Engine.physics_ticks_per_second

func clip(rect: Rect2, bounds: Rect2) -> Rect2:
	return rect.intersection(bounds)

func find_frame(sprite: AnimatedSprite2D) -> Texture2D:
	var frames: SpriteFrames = sprite.sprite_frames
	var exists: bool = frames != null and frames.has_animation(sprite.animation)
	return frames.get_frame_texture(sprite.animation, sprite.frame) if exists else null

func read_texture(texture: Texture2D) -> Image:
	return texture.get_image()

func find_scene_file(node: Node) -> String:
	return node.scene_file_path

func save_scene(scene: PackedScene, path: String) -> void:
	ResourceSaver.save(scene, path)

func list_slide_colliders(body: CharacterBody2D) -> Array:
	var colliders: Array = []
	for index in body.get_slide_collision_count():
		colliders.append(body.get_slide_collision(index).get_collider())
	return colliders
