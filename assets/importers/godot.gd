@tool
extends EditorScript
## Builds this folder's Landbrush export as a scene beside it. Choose File > Run after each export.
##
## It replaces what it made before, which it knows by its metadata, and keeps what you added or
## swapped.

const MARK := &"landbrush"
const H_TERRAIN := "res://addons/zylann.hterrain/hterrain.gd"
const H_TERRAIN_DATA := "res://addons/zylann.hterrain/hterrain_data.gd"
## The import flag without which vertices are rounded to 16 bits, which is 15 cm in 10 km.
const UNCOMPRESSED := 64
const PICTURE_SIDE := 1024
## Objects are drawn by squares of about this side, and those further than a few squares are hidden.
const SQUARE_M := 512.0
## The plugins multiply a material by the colour map, so its pictures are made this pale a grey.
const PALE := 220.0
const GROUND_SHADER := """
shader_type spatial;
uniform sampler2D world : source_color, filter_linear_mipmap, repeat_disable;
uniform sampler2DArray weights : filter_linear_mipmap, repeat_disable;
uniform sampler2DArray albedos : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2DArray normals : filter_linear_mipmap_anisotropic;
uniform vec4 texels;
uniform int count;
// For each material: its repeats in a metre, and 1 if the world texture tints it.
uniform vec2 looks[32];
varying vec3 place;
varying vec3 facing;

void vertex() {
	place = VERTEX;
	facing = NORMAL;
}

void fragment() {
	vec2 uv = place.xz * texels.xy + texels.zw;
	vec3 tint = texture(world, uv).rgb;
	vec3 side = abs(facing);
	vec2 at = side.y > 0.6 ? place.xz : vec2(side.x > side.z ? place.z : place.x, -place.y);
	// Bending the pictures hides their repeats.
	vec2 bend = 1.3 * sin(0.19 * at.yx + 2.0 * sin(0.11 * at));
	vec3 colour = tint;
	vec3 bumps = vec3(0.0, 0.0, 1.0);
	for (int index = 0; index < count; index++) {
		float weight = texture(weights, vec3(uv, float(index / 4)))[index % 4];
		vec3 own = vec3((at + bend * looks[index].y) * looks[index].x, float(index));
		vec3 mean = max(textureLod(albedos, own, 12.0).rgb, vec3(0.002));
		vec3 albedo = texture(albedos, own).rgb * mix(vec3(1.0), tint / mean, looks[index].y);
		colour += weight * (albedo - tint);
		bumps += weight * (texture(normals, own).rga * vec3(2.0, 2.0, 1.0) - 1.0);
	}
	ALBEDO = colour;
	ROUGHNESS = bumps.z;
	SPECULAR = 0.2;
	NORMAL = normalize(NORMAL + mat3(VIEW_MATRIX) * vec3(bumps.x, 0.0, -bumps.y));
}
"""

var _folder: String
var _stem: String
var _world: Dictionary
var _files: Array[Dictionary]
var _root: Node3D
## The nodes of the last import that this one has not used yet, by their mark.
var _stale: Dictionary
var _used: Dictionary
## The first tile's material, whose pictures the others share.
var _ground: ShaderMaterial


func _run() -> void:
	var fault := read(get_script().resource_path)
	if fault:
		push_error(fault)
		return
	var path := _folder.path_join(_stem + ".scn")
	if not FileAccess.file_exists(path):
		var scene := PackedScene.new()
		var root := Node3D.new()
		root.name = _stem.validate_node_name()
		scene.pack(root)
		root.free()
		ResourceSaver.save(scene, path)
	var editor := Engine.get_singleton("EditorInterface")
	editor.open_scene_from_path(path)
	var opened: Node = editor.get_edited_scene_root()
	if opened == null or opened.scene_file_path != path:
		push_error("%s could not be opened. Open it, and run this script again." % path)
		return
	build(opened)
	editor.save_scene()


## Reads the manifest that goes with this script. Returns what is wrong, or else an empty text.
func read(script_path: String) -> String:
	_folder = script_path.get_base_dir()
	_stem = script_path.get_file().trim_suffix("_godot.gd")
	var manifest := _folder.path_join(_stem + "_manifest.xml")
	var parser := XMLParser.new()
	if parser.open(manifest) != OK:
		return "%s is missing. Keep this script with its export, under its own name." % manifest
	_files = []
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var entry := {}
			for index in parser.get_attribute_count():
				entry[parser.get_attribute_name(index)] = parser.get_attribute_value(index)
			if parser.get_node_name() == "file":
				_files.append(entry)
			elif parser.get_node_name() == "landbrushmanifest":
				_world = entry
	for entry in _files:
		if entry.layer != "importer" and not FileAccess.file_exists(_path(entry)):
			return "%s is missing. Export again, with every tile." % _path(entry)
	if not _world.has("preset"):
		return "Saving the landscape has replaced this manifest. Export to a folder of its own."
	if _world.preset == "godot" and not ClassDB.class_exists("Terrain3D"):
		return "This export is for Terrain3D. Install that, or export with the gltf preset."
	if _world.preset == "hterrain" and not ResourceLoader.exists(H_TERRAIN):
		return "This export is for HTerrain. Install that, or export with the gltf preset."
	return ""


func build(root: Node3D) -> void:
	_root = root
	_stale = {}
	_used = {}
	_ground = null
	# Of a node and the user's copy of it, the original is the first.
	for node in root.find_children("*", "", true, false):
		if node.has_meta(MARK) and not _stale.has(node.get_meta(MARK)):
			_stale[node.get_meta(MARK)] = node
	var is_first := _stale.is_empty()
	var pictures := _material_pictures()
	for tile in _layer("height"):
		match _world.preset:
			"godot":
				_terrain_3d(tile, pictures)
			"hterrain":
				_h_terrain(tile, pictures)
			_:
				_plain_land(tile, pictures)
	for entry in _layer("water_mesh"):
		_mesh_node(_root, _label("Water", entry), _read_mesh(entry))
	for entry in _layer("bridges"):
		_collide(_mesh_node(_root, _label("Bridges", entry), _read_mesh(entry)))
	_objects()
	_paths()
	if is_first:
		print("Landbrush: to see all the land, raise View > Settings > Z-Far, and your camera's Far.")
	for node: Node in _stale.values():
		for child in node.get_children():
			if child.owner and not child.has_meta(MARK):
				child.reparent(root)
	for node: Variant in _stale.values():
		if is_instance_valid(node):
			node.free()


func _layer(layer: String, beside := {}) -> Array[Dictionary]:
	var is_wanted := func(entry: Dictionary) -> bool:
		return entry.layer == layer and (beside.is_empty() or entry.get("tile") == beside.get("tile"))
	return _files.filter(is_wanted)


func _path(entry: Dictionary) -> String:
	return ProjectSettings.globalize_path(_folder.path_join(entry.name))


func _label(word: String, entry: Dictionary) -> String:
	return ("%s %s" % [word, entry.get("tile", "")]).strip_edges()


## The node of the last import with this name, or a new one. A repeated name gets a number.
func _node(parent: Node, label: String, kind: String) -> Node:
	var key := "%s/%s" % [parent.get_meta(MARK, ""), label]
	_used[key] = _used.get(key, 0) + 1
	if _used[key] > 1:
		return _node(parent, "%s %d" % [label, _used[key]], kind)
	var node: Node = _stale.get(key)
	_stale.erase(key)
	if node == null:
		node = load(kind).new() if kind == H_TERRAIN else ClassDB.instantiate(kind)
		node.name = label.validate_node_name() if label else "Object"
		node.set_meta(MARK, key)
		parent.add_child(node, true)
		node.owner = _root
	return node


func _marked(resource: Resource) -> Resource:
	resource.set_meta(MARK, true)
	return resource


func _is_replaceable(resource: Resource) -> bool:
	return resource == null or resource.has_meta(MARK)


func _mesh_node(parent: Node, label: String, mesh: Mesh) -> MeshInstance3D:
	if mesh.get_surface_count() == 0:
		return null
	var node: MeshInstance3D = _node(parent, label, "MeshInstance3D")
	if _is_replaceable(node.mesh):
		node.mesh = mesh
	return node


func _collide(node: MeshInstance3D) -> void:
	if node:
		var body := _node(node, "Body", "StaticBody3D")
		var shape: CollisionShape3D = _node(body, "Shape", "CollisionShape3D")
		if _is_replaceable(shape.shape):
			shape.shape = _marked(node.mesh.create_trimesh_shape())


## Reads a GLB as one mesh.
func _read_mesh(entry: Dictionary) -> Mesh:
	var state := GLTFState.new()
	state.set_handle_binary_image(GLTFState.HANDLE_BINARY_EMBED_AS_UNCOMPRESSED)
	GLTFDocument.new().append_from_file(_path(entry), state, UNCOMPRESSED)
	var nodes := state.get_nodes()
	var whole := ArrayMesh.new()
	for node in nodes:
		if node.mesh < 0:
			continue
		var place := node.xform
		var above := node.parent
		while above >= 0:
			place = nodes[above].xform * place
			above = nodes[above].parent
		var part := state.get_meshes()[node.mesh].mesh.get_mesh()
		for index in part.get_surface_count():
			var surface := SurfaceTool.new()
			surface.append_from(part, index, place)
			surface.set_material(part.surface_get_material(index))
			surface.commit(whole)
	return _marked(whole)


func _image(entry: Dictionary, side := 0) -> Image:
	var image := Image.new()
	image.load_png_from_buffer(FileAccess.get_file_as_bytes(_path(entry)))
	image.convert(Image.FORMAT_RGBA8)
	if side > 0:
		image.resize(side, side, Image.INTERPOLATE_TRILINEAR)
	return image


func _with_mipmaps(bytes: PackedByteArray) -> Image:
	var image := Image.create_from_data(PICTURE_SIDE, PICTURE_SIDE, false, Image.FORMAT_RGBA8, bytes)
	image.generate_mipmaps()
	return image


## For each material: its entry, its albedo, and its normal map with the roughness in alpha.
func _material_pictures() -> Array[Dictionary]:
	var pictures: Array[Dictionary] = []
	for index in _layer("material_albedo").size():
		var entry := _layer("material_albedo")[index]
		var albedo := _image(entry, PICTURE_SIDE).get_data()
		var normal := _image(_layer("material_normal")[index], PICTURE_SIDE).get_data()
		var roughness := _image(_layer("material_roughness")[index], PICTURE_SIDE).get_data()
		for at in range(0, normal.size(), 4):
			normal[at + 3] = roughness[at]
		if _world.preset != "gltf" and entry.tinted == "true":
			var mean := _with_mipmaps(albedo).get_data().slice(-4)
			for channel in 3:
				var gain := PALE / maxf(mean[channel], 1.0)
				for at in range(channel, albedo.size(), 4):
					albedo[at] = mini(int(albedo[at] * gain), 255)
		pictures.append({entry = entry, albedo = _with_mipmaps(albedo), normal = _with_mipmaps(normal)})
	return pictures


func _stacked(images: Array) -> Texture2DArray:
	var stack := Texture2DArray.new()
	stack.create_from_images(Array(images, TYPE_OBJECT, "Image", null))
	return stack


## The factor and the offset that turn metres along one axis into a picture's coordinate.
func _texels(entry: Dictionary, first: String, count: String, metres: String) -> Vector2:
	var steps := 0
	for tile in _layer(entry.layer):
		steps = maxi(steps, int(tile.get(first, 0)) + int(tile[count]) - 1)
	var offset := 0.5 - int(entry.get(first, 0))
	return Vector2(steps / float(_world[metres]), offset) / float(entry[count])


func _plain_land(tile: Dictionary, pictures: Array[Dictionary]) -> void:
	var texture := _layer("texture", tile)[0]
	var maps: Array = ([texture] + _layer("splat", tile)).map(_image)
	for map: Image in maps:
		map.generate_mipmaps()
	var material := ShaderMaterial.new()
	var mesh := _read_mesh(_layer("mesh", tile)[0])
	if _ground:
		material = _ground.duplicate()
	else:
		var looks := PackedVector2Array()
		for own in pictures.slice(0, 32):
			looks.append(Vector2(1.0 / float(own.entry.size), float(own.entry.tinted == "true")))
		material.shader = Shader.new()
		material.shader.code = GROUND_SHADER
		material.set_shader_parameter("count", looks.size())
		material.set_shader_parameter("looks", looks)
		for kind: String in ["albedo", "normal"]:
			var images := pictures.map(func(own: Dictionary) -> Image: return own[kind])
			material.set_shader_parameter(kind + "s", _stacked(images))
		_ground = material
	var east := _texels(texture, "column", "width", "worldwidth")
	var south := _texels(texture, "row", "height", "worlddepth")
	material.set_shader_parameter("texels", Vector4(east.x, south.x, east.y, south.y))
	material.set_shader_parameter("world", ImageTexture.create_from_image(maps[0]))
	material.set_shader_parameter("weights", _stacked(maps.slice(1)))
	mesh.surface_set_material(0, material)
	_collide(_mesh_node(_root, _label("Land", tile), mesh))


func _data_folder(tile: Dictionary) -> String:
	var folder := _folder.path_join("%s_data%s" % [_stem, tile.get("tile", "").replace(",", "_")])
	DirAccess.make_dir_recursive_absolute(folder)
	return folder


func _terrain_3d(tile: Dictionary, pictures: Array[Dictionary]) -> void:
	var terrain := _node(_root, "Terrain3D", "Terrain3D")
	var side := maxi(int(tile.width), int(tile.height))
	terrain.data_directory = _data_folder(tile)
	var data: Object = terrain.data
	var span := Vector2(float(tile["min"]), float(tile["max"]))
	var size := Vector2i(int(tile.width), int(tile.height))
	var ours := Rect2i(Vector2i.ZERO, size.max(terrain.get_meta(&"samples", size)))
	var painted := {}
	terrain.set_meta(&"samples", size)
	terrain.region_size = maxi(nearest_po2(side >> 4), mini(side, 256))
	terrain.vertex_spacing = float(tile.metrespersample)
	for region: Resource in data.get_regions_active():
		painted[region.location] = region.instances
		if ours.has_point(region.location * terrain.region_size):
			data.remove_region(region, false)
	var images: Array[Image] = []
	for entry: Dictionary in [tile, _layer("control")[0], _layer("colourmap")[0]]:
		var fresh := ResourceLoader.CACHE_MODE_IGNORE
		images.append(
			ClassDB.class_call_static("Terrain3DUtil", "load_image", _path(entry), fresh, span, size)
		)
	data.import_images(images, Vector3.ZERO, 0.0, 1.0)
	for region: Resource in data.get_regions_active():
		region.instances = painted.get(region.location, {})
	data.save_directory(terrain.data_directory)
	var textures: Array = terrain.assets.get_texture_list().duplicate()
	for index in pictures.size():
		if index == textures.size():
			textures.append(ClassDB.instantiate("Terrain3DTextureAsset"))
		var asset: Resource = textures[index]
		var own := pictures[index]
		if _is_replaceable(asset.albedo_texture):
			asset.id = index
			asset.name = own.entry.material
			asset.uv_scale = 1.0 / float(own.entry.size)
			asset.albedo_texture = _marked(ImageTexture.create_from_image(own.albedo))
			asset.normal_texture = ImageTexture.create_from_image(own.normal)
	# A longer list cannot be set over a shorter one.
	terrain.assets.set_texture_list(textures.slice(0, 0))
	terrain.assets.set_texture_list(textures)
	terrain.material.show_checkered = false
	terrain.material.world_background = 0
	print("Landbrush: what you placed with Terrain3D's instancer shows once the scene is reloaded.")


func _h_terrain(tile: Dictionary, pictures: Array[Dictionary]) -> void:
	var terrain := _node(_root, _label("HTerrain", tile), H_TERRAIN)
	var step := float(tile.metrespersample)
	var folder := _data_folder(tile)
	terrain.map_scale = Vector3(step, 1.0, step)
	terrain.position = step * Vector3(int(tile.get("column", 0)), 0.0, int(tile.get("row", 0)))
	var is_new: bool = not terrain.has_data()
	var data: Resource = load(H_TERRAIN_DATA).new() if is_new else terrain.get_data()
	data.resize(int(tile.width))
	data.take_over_path(folder.path_join(data.META_FILENAME))
	terrain.set_data(data)
	var heights := {
		path = _path(tile),
		min_height = float(tile["min"]),
		max_height = float(tile["max"]),
		big_endian = false,
		bit_depth = 16,
	}
	var is_linear := RenderingServer.get_current_rendering_method() != "gl_compatibility"
	var maps := {
		data.CHANNEL_HEIGHT: heights,
		data.CHANNEL_SPLAT: {path = _path(_layer("splat", tile)[0])},
		data.CHANNEL_COLOR: {path = _path(_layer("colourmap" if is_linear else "texture", tile)[0])},
	}
	data._edit_import_maps(maps)
	data.save_data(folder)
	terrain.update_collider()
	var textures: Resource = terrain.get_texture_set()
	var sizes := Vector4.ONE
	for index in pictures.size():
		var own := pictures[index]
		sizes[index] = float(own.entry.size) / step
		if index == textures.get_slots_count():
			textures.insert_slot(-1)
		if _is_replaceable(textures.get_texture(index, 0)):
			textures.set_texture(index, 0, _marked(ImageTexture.create_from_image(own.albedo)))
			textures.set_texture(index, 1, ImageTexture.create_from_image(own.normal))
	if is_new:
		terrain.set_shader_type("Classic4")
		terrain.set_shader_param("u_depth_blending", false)
	terrain.set_shader_param("u_ground_uv_scale_per_texture", sizes)
	print("Landbrush: save the scene again once HTerrain has finished shading the land.")


## The meshes of each name. The user's mesh on any one square stands for all of that name.
func _models() -> Dictionary:
	var swapped := {}
	for node: Node in _stale.values():
		if node is MultiMeshInstance3D and node.multimesh:
			if not _is_replaceable(node.multimesh.mesh):
				swapped[node.get_meta(&"kind", "")] = node.multimesh.mesh
	var models := {}
	for entry in _layer("model"):
		var mesh: Mesh = swapped[entry.object] if swapped.has(entry.object) else _read_mesh(entry)
		models.get_or_add(entry.object, []).append(mesh)
	return models


func _objects() -> void:
	var models := _models()
	var side := maxf(SQUARE_M, float(_world.worldwidth) / 32.0)
	var placed := _node(_root, "Objects", "Node3D")
	var squares := {}
	for entry in _layer("scatter"):
		var file := FileAccess.open(_path(entry), FileAccess.READ)
		var index := 0
		file.get_line()
		while file.get_position() < file.get_length():
			var row := file.get_csv_line()
			# A name that looks like a formula has an apostrophe before it.
			var kind := row[0] if models.has(row[0]) else row[0].substr(1)
			var turn := Basis(Vector3.UP, deg_to_rad(float(row[4]))) * float(row[5])
			var place := Transform3D(turn, Vector3(float(row[1]), float(row[2]), float(row[3])))
			if index < int(entry.get("placed", 0)):
				_mesh_node(placed, kind, models[kind][0]).transform = place
			else:
				var square := Vector2i(Vector2(place.origin.x, place.origin.z) / side)
				squares.get_or_add([kind, index % models[kind].size(), square], []).append(place)
			index += 1
	var scattered := _node(_root, "Scattered", "Node3D")
	var groups := {}
	for key: Array in squares:
		if not groups.has(key[0]):
			groups[key[0]] = _node(scattered, key[0], "Node3D")
		var label := "Form %d at %d,%d" % [key[1] + 1, key[2].x, key[2].y]
		var node: MultiMeshInstance3D = _node(groups[key[0]], label, "MultiMeshInstance3D")
		if node.multimesh == null:
			node.visibility_range_end = 3.0 * side
		node.set_meta(&"kind", key[0])
		node.multimesh = _multimesh(models[key[0]][key[1]], squares[key])


func _multimesh(mesh: Mesh, places: Array) -> MultiMesh:
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.mesh = mesh
	multimesh.instance_count = places.size()
	for index in places.size():
		multimesh.set_instance_transform(index, places[index])
	return multimesh


## Each has the path's width at each point as its metadata `widths`.
func _paths() -> void:
	var parent := _node(_root, "Paths", "Node3D")
	for entry in _layer("paths"):
		var document: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_path(entry)))
		for path: Dictionary in document.paths:
			var node: Path3D = _node(parent, path.name if path.name else path.kind, "Path3D")
			var curve := Curve3D.new()
			var widths := PackedFloat32Array()
			curve.bake_interval = 2.0
			for index: int in path.points.size() - int(path.closed):
				var point: Array = path.points[index]
				curve.add_point(Vector3(point[0], point[1], point[2]))
				curve.set_point_tilt(index, deg_to_rad(path.banks[index]))
				widths.append(point[3])
			curve.closed = path.closed
			node.set_meta(&"widths", widths)
			if _is_replaceable(node.curve):
				node.curve = _marked(curve)
