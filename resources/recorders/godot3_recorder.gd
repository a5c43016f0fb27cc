# The parts of the recorder that are for Godot 3.
extends "godot_recorder.gd"

# Hitscope runs a scene that inherits the game's own, and has this script as a resource. A main loop script would start
# only after the autoloads are ready, and those often look for the main scene.
func _setup_local_to_scene() -> void:
	Engine.set_meta("hitscope", self)
	get_local_scene().name = load(OS.get_environment("HITSCOPE_SCENE")).get_state().get_node_name(0)
	get_local_scene().connect("tree_entered", self, "start", [get_local_scene()], CONNECT_ONESHOT)

func start(scene: Node) -> void:
	scene.filename = OS.get_environment("HITSCOPE_SCENE")
	begin(scene.get_tree(), "godot3")
	Engine.remove_meta("hitscope")

func listen(source: Object, event: String, target: Object, method: String) -> void:
	if not source.is_connected(event, target, method):
		source.connect(event, target, method)

func open_log(path: String) -> File:
	var opened: File = File.new()
	opened.open(path, File.WRITE)
	return opened

func flush_log() -> void:
	# File has no flush before 3.3, and seeking does the same.
	file.seek_end()

func to_text(record: Dictionary) -> String:
	return to_json(record)

func count_milliseconds() -> int:
	return tick * 1000 / Engine.iterations_per_second

func clip(rect: Rect2, bounds: Rect2) -> Rect2:
	return rect.clip(bounds)

func find_frame(sprite: AnimatedSprite) -> Texture:
	var frames: SpriteFrames = sprite.frames
	var exists: bool = frames != null and frames.has_animation(sprite.animation)
	return frames.get_frame(sprite.animation, sprite.frame) if exists else null

func read_texture(texture: Texture) -> Image:
	return texture.get_data()

func find_scene_file(node: Node) -> String:
	return node.filename

func save_scene(scene: PackedScene, path: String) -> void:
	ResourceSaver.save(path, scene)

func list_slide_colliders(body: KinematicBody2D) -> Array:
	var colliders: Array = []
	for index in body.get_slide_count():
		colliders.append(body.get_slide_collision(index).collider)
	return colliders
