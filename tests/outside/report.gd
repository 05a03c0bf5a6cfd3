# Prints where Godot finds the highest part of each file that engines.py put into its project.
extends SceneTree


func _init() -> void:
	var land: MeshInstance = first_mesh(load("res://gltf/peak.glb").instance())
	var water: MeshInstance = first_mesh(load("res://gltf/peak_water.glb").instance())
	var material: SpatialMaterial = land.mesh.surface_get_material(0)
	var report: Dictionary = {
		"land": top_of(vertices_of(land)),
		"water": top_of(vertices_of(water)),
		"exr": top_of(samples_of("res://godot/peak_height.exr")),
		"textured": material.albedo_texture != null and material.metallic == 0.0,
	}
	print("REPORT ", JSON.print(report))
	quit()


func first_mesh(scene: Node) -> MeshInstance:
	root.add_child(scene)
	return scene.get_child(0) as MeshInstance


func vertices_of(node: MeshInstance) -> PoolVector3Array:
	return node.transform.xform(node.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX])


func samples_of(path: String) -> PoolVector3Array:
	var image: Image = Image.new()
	var samples: PoolVector3Array = PoolVector3Array()
	if image.load(ProjectSettings.globalize_path(path)) == OK:
		image.lock()
		for y in image.get_height():
			for x in image.get_width():
				samples.append(Vector3(x, image.get_pixel(x, y).r, y))
	return samples


# The middle of the box around the points within a metre of the highest, and that height.
func top_of(points: PoolVector3Array) -> Array:
	var highest: Vector3 = points[0]
	for point in points:
		if point.y > highest.y:
			highest = point
	var box: AABB = AABB(highest, Vector3.ZERO)
	for point in points:
		if point.y > highest.y - 1.0:
			box = box.expand(point)
	var middle: Vector3 = box.position + box.size / 2.0
	return [middle.x, highest.y, middle.z]
