# Logs a running game's bodies, areas and tile maps for `hitscope-cli record`.
# Both Godot 3 and Godot 4 parse this file. What differs between them is in the two scripts that extend it.
# docs/recording.md describes the log.
extends Resource

const TICKS_PER_FILE: int = 600
# No signal tells of a changed cell, and reading all cells is too slow for every tick.
const TICKS_PER_TILE_CHECK: int = 30
const READER: String = """var id: int
var outdated: Dictionary
var state = 0
func sample() -> Transform2D:
	var now = [%s].hash()
	if now != state:
		state = now
		outdated[id] = true
	return n0.get_global_transform()
func read_look() -> int:
	return (state << 31) ^ [%s].hash()
"""

class Tracked:
	var node: Node2D
	var id: int
	var number: int
	var kind: String
	var sprites: Array = []
	var shapes: Array = []
	var areas: Array = []
	var reader: Object
	var row: int
	var looks: Dictionary = {}
	# Both are the recorder's own.
	var outdated: Dictionary
	var touching: Dictionary

	func note_redraw() -> void:
		outdated[id] = true

	func forget_looks() -> void:
		looks.clear()
		outdated[id] = true

	func note_touch(_other: Node) -> void:
		touching[id] = true

var folder: String = OS.get_environment("HITSCOPE_LOG")
var last_tick: int = int(OS.get_environment("HITSCOPE_TICKS"))
var tree: SceneTree
var tick: int = 0
var count: int = 0
var file: Object
var numbers: Dictionary = {}
var pictures: Dictionary = {}
var scripts: Dictionary = {}
# By instance id: the objects, the object that each watched node is part of, and the nodes to look at again.
var tracked: Dictionary = {}
var owners: Dictionary = {}
var pending: Dictionary = {}
# For each area within another object: its last angle against that object, and whether it has been seen to swing.
var angles: Dictionary = {}
var swinging: Dictionary = {}
# The objects that may look otherwise than before, and those that may touch something.
var outdated: Dictionary = {}
var touching: Dictionary = {}
# For each object, a Vector2 of its number and look, and its transform.
var rows: Array = []
var readers: Array = []
var sliders: Array = []
var tile_maps: Array = []
var hits: Array = []
var is_sampled: bool = false

func begin(running: SceneTree, engine: String) -> void:
	tree = running
	tree.set_meta("hitscope", self)
	file = call("open_log", folder + "/0.hitlog")
	write({"hitscopeLog": 1, "engine": engine, "project": ProjectSettings.globalize_path("res://")})
	call("listen", tree, "node_added", self, "note_change")
	call("listen", tree, "node_removed", self, "note_change")
	call("listen", tree, "physics_frame", self, "end_tick")
	note_all(tree.root)

func note_all(node: Node) -> void:
	note_change(node)
	for child in node.get_children():
		note_all(child)

func write(record: Dictionary) -> void:
	file.store_line(call("to_text", record))

func define(word: String, record: Dictionary) -> int:
	var key: String = call("to_text", record)
	if not numbers.has(key):
		if numbers.size() > 20000:
			numbers.clear()
		count += 1
		numbers[key] = count
		record[word] = count
		write(record)
	return numbers[key]

func is_sprite(node: Node) -> bool:
	return node.get_class() in ["Sprite", "Sprite2D", "AnimatedSprite", "AnimatedSprite2D"]

func is_shape(node: Node) -> bool:
	return node is CollisionShape2D or node is CollisionPolygon2D

func is_tile_map(node: Node) -> bool:
	return node.get_class() in ["TileMap", "TileMapLayer"]

func has_sprite(node: Node) -> bool:
	for child in node.get_children():
		if is_sprite(child) or has_sprite(child):
			return true
	return false

func is_part(node: Node) -> bool:
	return node is Area2D and not has_sprite(node) and not swinging.has(node.get_instance_id())

# An area without a sprite of its own is part of the body or area above it, until it swings.
func find_object(node: Node) -> Node:
	var found: Node = node if is_tile_map(node) else null
	while node != null and (found == null or is_part(found)):
		if node is CollisionObject2D:
			found = node
		node = node.get_parent()
	return found

func note_change(node: Node) -> void:
	var id: int = node.get_instance_id()
	if owners.has(id):
		pending[owners[id].id] = true
		owners.erase(id)
	if node is CollisionObject2D or is_shape(node) or is_sprite(node) or is_tile_map(node):
		pending[id] = true

func update_objects() -> void:
	var found: Dictionary = {}
	var earlier: Dictionary = {}
	for id in pending:
		angles.erase(id)
		if tracked.has(id):
			earlier[id] = tracked[id].number
			remove(tracked[id])
		var object: Node = null if is_gone(id) else find_object(instance_from_id(id))
		if object != null:
			found[object.get_instance_id()] = object
	pending.clear()
	for id in found:
		var entry: Tracked = Tracked.new()
		count += 1
		entry.number = tracked[id].number if tracked.has(id) else earlier.get(id, count)
		entry.id = id
		entry.node = found[id]
		if tracked.has(id):
			remove(tracked[id])
		if not is_tile_map(entry.node):
			collect(entry, entry.node)
		if entry.shapes or is_tile_map(entry.node):
			watch(entry)
			add(entry)

func add(entry: Tracked) -> void:
	tracked[entry.id] = entry
	outdated[entry.id] = true
	touching[entry.id] = true
	entry.row = rows.size()
	rows.append(Vector2())
	rows.append(Transform2D())
	readers.append(entry.reader)
	if entry.node.has_method("get_slide_collision"):
		sliders.append(entry)
	elif is_tile_map(entry.node):
		tile_maps.append(entry)

# The last object takes its place in the rows.
func remove(entry: Tracked) -> void:
	var last: Tracked = tracked[readers[-1].id]
	last.row = entry.row
	rows[entry.row] = rows[-2]
	readers[entry.row / 2] = last.reader
	rows.resize(rows.size() - 2)
	readers.pop_back()
	sliders.erase(entry)
	tile_maps.erase(entry)
	tracked.erase(entry.id)

# Such a node is a weapon's pivot or sprite, and its art goes with the area.
func holds_swinging_area(node: Node) -> bool:
	for child in node.get_children() if swinging else []:
		if swinging.has(child.get_instance_id()):
			return true
	return false

# A turn is swept between ticks only for an object of its own.
func note_swings(entry: Tracked) -> void:
	for area in entry.areas:
		var id: int = area.get_instance_id()
		var angle: float = (entry.node.global_transform.affine_inverse() * area.global_transform).get_rotation()
		var turn: float = abs(wrapf(angle - angles.get(id, angle), -PI, PI))
		angles[id] = angle
		if turn > 0.02 and turn < 1.5:
			swinging[id] = true
			pending[id] = true
			pending[entry.id] = true

func collect(entry: Tracked, node: Node) -> void:
	if is_sprite(node):
		entry.sprites.append(node)
	elif is_shape(node) and node.get_parent() is CollisionObject2D:
		entry.shapes.append(node)
	elif node is Area2D:
		entry.areas.append(node)
	for child in node.get_children():
		if find_object(child) == entry.node and not holds_swinging_area(child):
			collect(entry, child)

func watch(entry: Tracked) -> void:
	owners[entry.node.get_instance_id()] = entry
	entry.outdated = outdated
	entry.touching = touching
	for source in entry.areas + [entry.node]:
		for event in ["body_entered", "area_entered"]:
			if source.has_signal(event):
				call("listen", source, event, entry, "note_touch")
	# The art of a lone area or static body is often beside it, or is its parent.
	var parent: Node = entry.node.get_parent()
	if entry.shapes and not entry.sprites and parent != tree.current_scene and not parent is CollisionObject2D and parent.get_child_count() <= 8:
		for relative in parent.get_children() + [parent]:
			if is_sprite(relative):
				entry.sprites.append(relative)
	var has_outer_art: bool = entry.sprites.size() > 0 and entry.node.get_path_to(entry.sprites[0]).get_name(0) == ".."
	entry.kind = name_kind(parent if has_outer_art and not swinging.has(entry.id) else entry.node)
	var watched: Array = [entry.node]
	for part in entry.sprites + entry.shapes:
		var node: Node = part
		while not node in watched and node != parent.get_parent() and (node != parent or node == part):
			watched.append(node)
			owners[node.get_instance_id()] = entry
			node = node.get_parent()
		if part is CollisionShape2D and part.shape != null:
			call("listen", part.shape, "changed", entry, "forget_looks")
	entry.reader = make_reader(watched, has_outer_art)
	entry.reader.id = entry.id
	entry.reader.outdated = outdated
	for node in watched:
		if node is CanvasItem and entry.shapes:
			call("listen", node, "draw", entry, "note_redraw")
			call("listen", node, "visibility_changed", entry, "note_redraw")

# Makes a script that hashes the properties of these nodes, which is several times as fast as a loop over them.
# The state has those that change without a signal, and the drawing those that make a node redraw.
func make_reader(nodes: Array, has_outer_art: bool) -> Object:
	var source: String = ""
	var state: String = ""
	var drawing: String = ""
	for index in nodes.size():
		var member: String = "n%d" % index
		source += "var %s\n" % member
		if nodes[index] is Node2D and (index > 0 or has_outer_art) and nodes[index] != nodes[0].get_parent():
			state += member + ".transform,"
		state += list_terms(nodes[index], member, ["disabled", "collision_layer", "collision_mask", "monitoring", "monitorable"])
		if not is_shape(nodes[index]):
			drawing += list_terms(nodes[index], member, ["visible"])
		drawing += list_terms(nodes[index], member, ["frame", "flip_h", "flip_v", "offset", "animation", "texture",
				"region_rect", "shape", "polygon", "one_way_collision"])
	source += READER % [state, drawing]
	if not scripts.has(source):
		scripts[source] = GDScript.new()
		scripts[source].source_code = source
		scripts[source].reload()
	var reader: Object = scripts[source].new()
	for index in nodes.size():
		reader.set("n%d" % index, nodes[index])
	return reader

func list_terms(node: Node, input: String, keys: Array) -> String:
	var terms: String = ""
	for key in keys:
		if key in node:
			terms += "%s.%s," % [input, key]
	return terms

func list_numbers(points) -> Array:
	var list: Array = []
	for point in points:
		list += [point.x, point.y]
	return list

# By local transforms, so that the same look gives the same numbers wherever the object is.
func describe_transform(node: Node, top: Node, inner: Transform2D) -> Array:
	while node != top and node != top.get_parent():
		if node is CanvasItem:
			inner = node.get_transform() * inner
		node = node.get_parent()
	if node != top:
		inner = top.transform.affine_inverse() * inner
	return list_numbers([inner.x, inner.y, inner.origin])

func describe_sprite(sprite: Node2D, top: Node) -> Dictionary:
	var is_animated: bool = "animation" in sprite
	var texture: Resource = call("find_frame", sprite) if is_animated else sprite.texture
	if texture == null or not sprite.is_visible_in_tree():
		return {}
	var source: Rect2 = Rect2(Vector2(), texture.get_size())
	if not is_animated:
		source = sprite.region_rect if sprite.region_enabled else source
		source.size /= Vector2(sprite.hframes, sprite.vframes)
		source.position += source.size * Vector2(sprite.frame_coords.x, sprite.frame_coords.y)
	var flip: Vector2 = Vector2(-1 if sprite.flip_h else 1, -1 if sprite.flip_v else 1)
	var middle: Vector2 = sprite.offset + (Vector2() if sprite.centered else source.size / 2)
	var inner: Transform2D = Transform2D(Vector2(flip.x, 0), Vector2(0, flip.y), middle - source.size * flip / 2)
	while texture is AtlasTexture and texture.atlas != null:
		source.position += texture.region.position - texture.margin.position
		var inside: Rect2 = call("clip", source, texture.region) if texture.region.size != Vector2() else source
		inner = inner * Transform2D(0, inside.position - source.position)
		source = inside
		texture = texture.atlas
	return {"name": str(sprite.name), "picture": describe_texture(texture),
		"source": list_numbers([source.position, source.size]), "transform": describe_transform(sprite, top, inner)}

func describe_texture(texture: Resource) -> int:
	if not pictures.has(texture.get_instance_id()):
		pictures[texture.get_instance_id()] = define_picture(texture)
	return pictures[texture.get_instance_id()]

func define_picture(texture: Resource) -> int:
	var path: String = ProjectSettings.globalize_path(texture.resource_path)
	if not path.get_extension().to_lower() in ["png", "jpg", "jpeg", "webp", "svg", "tga", "bmp"]:
		path = "%s/%d.png" % [folder, texture.get_instance_id()]
		var image: Image = call("read_texture", texture)
		if image != null:
			image.save_png(path)
	return define("picture", {"file": path, "size": list_numbers([texture.get_size()])})

func describe_shape(node: Node2D, top: Node) -> Dictionary:
	var body: Node = node.get_parent()
	var record: Dictionary = {"name": str(top.get_path_to(node)), "disabled": node.disabled,
		"oneWay": node.one_way_collision, "transform": describe_transform(node, top, Transform2D()),
		"owner": body.get_class(), "layer": body.collision_layer, "mask": body.collision_mask}
	var shape: Object = node.shape if node is CollisionShape2D else node
	record["class"] = shape.get_class() if shape != null else ""
	for holder in [body, shape]:
		for key in ["monitoring", "monitorable"] if holder == body else ["radius", "height", "extents", "size",
				"points", "polygon", "build_mode", "segments", "a", "b", "length", "normal", "distance", "d"]:
			var value = holder.get(key) if holder != null else null
			if value is Vector2:
				record[key] = [value.x, value.y]
			elif value != null:
				record[key] = list_numbers(value) if key in ["points", "polygon", "segments"] else value
	return record

func name_kind(node: Node) -> String:
	var scene: String = call("find_scene_file", node)
	if scene == "" and "@" in str(node.name) and node.get_script() != null:
		scene = node.get_script().resource_path
	if scene != "":
		return scene.get_file().get_basename()
	# Godot names a node that has no name of its own "@@12" or "@Area2D@12".
	var title: String = str(node.name).split("@")[1] if "@" in str(node.name) else str(node.name)
	return title if title != "" else node.get_class()

func describe_look(entry: Tracked) -> int:
	var record: Dictionary = {"kind": entry.kind, "name": str(entry.node.name), "hasArt": entry.sprites.size() > 0, "parts": [], "shapes": []}
	for sprite in entry.sprites:
		var part: Dictionary = describe_sprite(sprite, entry.node)
		if part.size() > 0:
			record.parts.append(part)
	for shape in entry.shapes:
		record.shapes.append(describe_shape(shape, entry.node))
	return define("look", record)

func hash_tiles(map: Node2D) -> int:
	var data: Array = [map.get("tile_data"), map.get("tile_map_data"), map.get("enabled"), map.get("collision_enabled")]
	for layer in map.get_layers_count() if map.has_method("get_layers_count") else 0:
		data.append(map.get("layer_%d/tile_data" % layer))
	return data.hash()

# Hitscope reads a tile map from the scene file that the engine writes of it.
func describe_tiles(map: Node2D) -> int:
	var copy: Node2D = map.duplicate(0)
	for child in copy.get_children():
		child.free()
	copy.transform = Transform2D()
	copy.tile_set = map.tile_set.duplicate() if map.tile_set != null else null
	var scene: PackedScene = PackedScene.new()
	scene.pack(copy)
	copy.free()
	count += 1
	var path: String = "%s/%d.tscn" % [folder, count]
	call("save_scene", scene, path)
	return define("look", {"kind": str(map.name), "tiles": path})

func update_look(entry: Tracked) -> void:
	var key: int = entry.reader.read_look() if entry.shapes else hash_tiles(entry.node)
	var look: int = entry.looks.get(key, 0)
	if look == 0:
		note_swings(entry)
		if entry.looks.size() > 1000:
			entry.looks.clear()
		look = describe_look(entry) if entry.shapes else describe_tiles(entry.node)
		entry.looks[key] = look
	rows[entry.row] = Vector2(entry.number, look)

func sample_objects() -> void:
	if pending:
		update_objects()
	var at: int = 1
	for reader in readers:
		rows[at] = reader.sample()
		at += 2
	for entry in tile_maps:
		if (tick + entry.number) % TICKS_PER_TILE_CHECK == 0:
			outdated[entry.id] = true
	for id in outdated:
		if tracked.has(id):
			update_look(tracked[id])
	outdated.clear()

# Runs after the game's own physics code and its deferred calls, and so sees what the engine is about to test.
func sample(is_last_call: bool) -> void:
	if not is_last_call:
		call_deferred("sample", true)
		return
	sample_objects()
	# An area that has begun to swing gets its own row at once.
	if pending:
		sample_objects()
	hits = []
	for entry in sliders:
		add_hits(entry, call("list_slide_colliders", entry.node))
	is_sampled = true

func add_hits(entry: Tracked, others: Array) -> void:
	for other in others:
		var owner: Tracked = owners.get(other.get_instance_id()) if is_instance_valid(other) else null
		if owner:
			hits.append([entry.number, owner.number])

func add_overlaps(entry: Tracked) -> void:
	var others: Array = []
	for area in entry.areas:
		if is_instance_valid(area) and area.monitoring:
			others += area.get_overlapping_bodies() + area.get_overlapping_areas()
	if entry.node is RigidBody2D and entry.node.contact_monitor:
		others += entry.node.get_colliding_bodies()
	if others:
		add_hits(entry, others)
	else:
		touching.erase(entry.id)

func is_gone(id: int) -> bool:
	var node: Node = instance_from_id(id)
	return node == null or not node.is_inside_tree()

# Runs when the engine has stepped, and knows the overlaps of what was sampled.
func end_tick() -> void:
	if is_sampled:
		# What was freed since the sample took no part in the step.
		for id in pending:
			if tracked.has(id) and is_gone(id):
				rows[tracked[id].row] = Vector2(NAN, NAN)
		for id in touching.keys():
			if tracked.has(id) and not (pending.has(id) and is_gone(id)):
				add_overlaps(tracked[id])
			else:
				touching.erase(id)
		# Written in pieces, since formatting so long a text is slow.
		file.store_string('{"tick":%d,"ms":%d,"hits":%s,"rows":"' % [tick, call("count_milliseconds"), str(hits)])
		file.store_string(Marshalls.variant_to_base64(rows))
		file.store_line('"}')
		call("flush_log")
	# A paused game has ticks too, with nothing in them.
	if is_sampled or tree.paused:
		tick += 1
		if tick == last_tick:
			tree.quit()
		elif tick % TICKS_PER_FILE == 0:
			file.close()
			file = call("open_log", "%s/%d.hitlog" % [folder, tick / TICKS_PER_FILE])
	is_sampled = false
	if not tree.paused and (tick < last_tick or last_tick == 0):
		call_deferred("sample", false)
