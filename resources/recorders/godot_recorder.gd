# Logs a running game's bodies, areas and tile maps for `hitscope-cli record`.
# Both Godot 3 and Godot 4 parse this file. What differs between them is in the two scripts that extend it.
# docs/recording.md describes the log.
extends Resource

const TICKS_PER_FILE: int = 600
# No signal tells of a changed cell, and reading all cells is too slow for every tick.
const TICKS_PER_TILE_CHECK: int = 30

class Tracked:
	var node: Node2D
	var id: int
	var number: int
	var sprites: Array = []
	var shapes: Array = []
	# The nodes whose properties decide its look, and an expression that reads them all in one call.
	var watched: Array = []
	var state: Expression = Expression.new()
	var key: int = 0
	var looks: Dictionary = {}
	var areas: Array = []
	var slides: bool = false
	var kind: String

	func forget_looks() -> void:
		looks.clear()

var folder: String = OS.get_environment("HITSCOPE_LOG")
var last_tick: int = int(OS.get_environment("HITSCOPE_TICKS"))
var tree: SceneTree
var tick: int = 0
var count: int = 0
var file: Object
var numbers: Dictionary = {}
# By instance id: the objects, the object that each watched node is part of, and the nodes to look at again.
var tracked: Dictionary = {}
var owners: Dictionary = {}
var pending: Dictionary = {}
var rows: Array = []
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

# An area without a sprite of its own is part of the body or area above it.
func find_object(node: Node) -> Node:
	var found: Node = node if is_tile_map(node) else null
	while node != null and (found == null or (found is Area2D and not has_sprite(found))):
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
	var changed: Dictionary = {}
	var earlier: Dictionary = {}
	for id in pending:
		var node: Node = instance_from_id(id)
		if tracked.has(id):
			earlier[id] = tracked[id].number
			tracked.erase(id)
		var object: Node = find_object(node) if node != null and node.is_inside_tree() else null
		if object != null:
			changed[object.get_instance_id()] = object
	pending.clear()
	for id in changed:
		var entry: Tracked = Tracked.new()
		count += 1
		entry.number = tracked[id].number if tracked.has(id) else earlier.get(id, count)
		entry.id = id
		entry.node = changed[id]
		tracked[id] = entry
		watch(entry)
		if entry.shapes.size() == 0 and not is_tile_map(entry.node):
			tracked.erase(id)

func collect(entry: Tracked, node: Node) -> void:
	if is_sprite(node):
		entry.sprites.append(node)
	elif is_shape(node) and node.get_parent() is CollisionObject2D:
		entry.shapes.append(node)
	elif node is Area2D:
		entry.areas.append(node)
	for child in node.get_children():
		if not child is CollisionObject2D or find_object(child) == entry.node:
			collect(entry, child)

func watch(entry: Tracked) -> void:
	owners[entry.node.get_instance_id()] = entry
	if is_tile_map(entry.node):
		return
	collect(entry, entry.node)
	entry.slides = entry.node.has_method("get_slide_collision")
	# The art of a lone area or static body is often beside it, or is its parent.
	var parent: Node = entry.node.get_parent()
	if entry.sprites.size() == 0 and parent != tree.current_scene and parent.get_child_count() <= 8:
		for relative in parent.get_children() + [parent]:
			if is_sprite(relative):
				entry.sprites.append(relative)
	var has_outer_art: bool = entry.sprites.size() > 0 and entry.node.get_path_to(entry.sprites[0]).get_name(0) == ".."
	entry.kind = name_kind(parent if has_outer_art else entry.node)
	entry.watched = [entry.node]
	for part in entry.sprites + entry.shapes:
		var node: Node = part
		while not node in entry.watched and node != parent.get_parent() and (node != parent or node == part):
			entry.watched.append(node)
			owners[node.get_instance_id()] = entry
			node = node.get_parent()
		if part is CollisionShape2D and part.shape != null:
			call("listen", part.shape, "changed", entry, "forget_looks")
	var names: Array = []
	var terms: String = "n0.transform," if has_outer_art else ""
	for node in entry.watched:
		names.append("n%d" % names.size())
		for key in list_properties(node, node == entry.node or node == parent):
			terms += "%s.%s," % [names[-1], key]
	entry.state.parse("[" + terms + "0]", names)

func list_properties(node: Node, is_top: bool) -> Array:
	var keys: Array = ["visible"] if is_top else ["visible", "transform"]
	if is_sprite(node):
		keys += ["frame", "flip_h", "flip_v", "offset", "animation", "texture", "region_rect"]
	elif is_shape(node):
		keys = ["transform", "disabled", "shape", "polygon", "one_way_collision"]
	elif node is CollisionObject2D:
		keys += ["collision_layer", "collision_mask", "monitoring", "monitorable"]
	var known: Array = []
	for key in keys:
		if key in node:
			known.append(key)
	return known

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
	var path: String = ProjectSettings.globalize_path(texture.resource_path)
	if not path.get_extension().to_lower() in ["png", "jpg", "jpeg", "webp", "svg", "tga", "bmp"]:
		path = "%s/%d.png" % [folder, texture.get_instance_id()]
		var image: Image = null if numbers.has(path) else call("read_texture", texture)
		numbers[path] = 0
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
	return scene.get_file().get_basename() if scene != "" else str(node.name)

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

# Runs after the game's own physics code and its deferred calls, and so sees what the engine is about to test.
func sample(is_last_call: bool) -> void:
	if not is_last_call:
		call_deferred("sample", true)
		return
	if pending.size() > 0:
		update_objects()
	rows = []
	hits = []
	for entry in tracked.values():
		if entry.watched:
			entry.key = entry.state.execute(entry.watched, null, false).hash()
		elif (tick + entry.number) % TICKS_PER_TILE_CHECK == 0 or not entry.looks:
			entry.key = hash_tiles(entry.node)
		var look: int = entry.looks.get(entry.key, 0)
		if look == 0:
			look = describe_look(entry) if entry.watched else describe_tiles(entry.node)
			if entry.looks.size() > 1000:
				entry.looks.clear()
			entry.looks[entry.key] = look
		var place: Transform2D = entry.node.global_transform
		rows.append(Vector2(entry.number, look))
		rows.append(place.x)
		rows.append(place.y)
		rows.append(place.origin)
		if entry.slides:
			add_hits(entry, call("list_slide_colliders", entry.node))
	is_sampled = true

func add_hits(entry: Tracked, others: Array) -> void:
	for other in others:
		var id: int = other.get_instance_id() if is_instance_valid(other) else 0
		if owners.has(id):
			hits.append([entry.number, owners[id].number])

# Runs when the engine has stepped, and knows the overlaps of what was sampled.
func end_tick() -> void:
	if is_sampled:
		var tested: Array = []
		var at: int = 0
		for entry in tracked.values():
			# What was freed since the sample took no part in the step.
			if pending.has(entry.id) and not (is_instance_valid(entry.node) and entry.node.is_inside_tree()):
				rows[at] = Vector2(NAN, NAN)
				at += 4
				continue
			at += 4
			for area in entry.areas:
				if is_instance_valid(area) and area.monitoring:
					tested.append(entry.number)
					add_hits(entry, area.get_overlapping_bodies() + area.get_overlapping_areas())
			if entry.node is RigidBody2D and entry.node.contact_monitor:
				add_hits(entry, entry.node.get_colliding_bodies())
		write({"tick": tick, "ms": call("count_milliseconds"), "tested": tested, "hits": hits, "rows": call("pack", rows)})
		call("flush_log")
		tick += 1
		if tick == last_tick:
			tree.quit()
		elif tick % TICKS_PER_FILE == 0:
			file.close()
			file = call("open_log", "%s/%d.hitlog" % [folder, tick / TICKS_PER_FILE])
	is_sampled = false
	if not tree.paused and (tick < last_tick or last_tick == 0):
		call_deferred("sample", false)
