@tool
extends EditorScenePostImport
## Turns the entities of a level from fio-editor into your own scenes. It needs Godot 4.4 or later.
##
## Select the GLB file, choose this file under Import Script in the Import dock, and press Reimport.
## An entity of the class "door" then becomes res://entities/door.tscn, if there is such a scene.
## Each export writes this file anew. To change what it does, extend it in a script of your own.

const Wire := preload("fio_wire.gd")

## The project setting that names the folder of your scenes, and the folder if it is not set.
const FOLDER_SETTING := "fio/entity_folder"
const USUAL_FOLDER := "res://entities"
const BLOCKING := ["solid", "one_way"]

var _root: Node
var _units_per_metre := 32.0
var _by_id := {}
var _by_name := {}
var _billboards := {}


func _post_import(scene: Node) -> Object:
	_root = scene
	var nodes := scene.find_children("*", "", true, false)
	var levels := ([scene] + nodes).filter(func(n): return extras_of(n).get("kind") == "level")
	if levels.is_empty():
		push_error("%s: the level's extras are missing; they need Godot 4.4" % get_source_file())
		return scene
	var level := extras_of(levels[0])
	if level.get("up", "y") != "y":
		push_error("%s: Godot needs a file that was exported with Y up" % get_source_file())
		return scene
	_units_per_metre = level.get("units_per_metre", 32.0)

	var entities: Array[Node3D] = []
	for node in nodes:
		_adjust(node)
		if extras_of(node).get("kind") == "entity":
			entities.append(node)
	_make_areas(nodes)
	for i in entities.size():
		entities[i] = _replace(entities[i])
		_register(entities[i])
	# Fields and wires come last, since they can lead to any entity.
	for entity in entities:
		_set_fields(entity)
		_add_wires(entity)
	return scene


## Returns what the editor wrote about a node.
static func extras_of(object: Object) -> Dictionary:
	return object.get_meta("extras", {})


## Returns the scene of an entity's class, or else of the class that it behaves as, or null.
func scene_for(extras: Dictionary) -> PackedScene:
	var folder: String = ProjectSettings.get_setting(FOLDER_SETTING, USUAL_FOLDER)
	for word: String in [extras.get("class", ""), extras.get("behaves_as", "")]:
		var path := folder.path_join(word.validate_filename() + ".tscn")
		if word != "" and ResourceLoader.exists(path):
			return load(path)
	return null


## Applies what glTF itself has no words for.
func _adjust(node: Node) -> void:
	var extras := extras_of(node)
	if extras.get("hidden", false):
		node.visible = false
	if node is Light3D:
		var entity: Node = node if extras.has("fields") else node.get_parent()
		var fields: Dictionary = extras_of(entity).get("fields", {})
		node.shadow_enabled = node is DirectionalLight3D or _to_bool(fields.get("shadows", false))
		# The file's intensities are for light that falls with the square of the distance.
		node.set_param(Light3D.PARAM_ATTENUATION, 2.0)
	if node is MeshInstance3D and node.mesh is ArrayMesh:
		var side := int(extras_of(node.mesh).get("lightmap_size", 0))
		if side > 0:
			node.mesh.lightmap_size_hint = Vector2i(side, side)
		if extras.get("billboard", false):
			_make_billboard(node)


func _make_billboard(node: MeshInstance3D) -> void:
	for i in node.mesh.get_surface_count():
		var material := node.mesh.surface_get_material(i)
		if not _billboards.has(material):
			var turning: BaseMaterial3D = material.duplicate()
			turning.billboard_mode = BaseMaterial3D.BILLBOARD_FIXED_Y
			turning.billboard_keep_scale = true
			_billboards[material] = turning
		node.set_surface_override_material(i, _billboards[material])


## Gives each node one Area3D for its triggers, and one each for its water, ladders and hazards.
func _make_areas(nodes: Array[Node]) -> void:
	var areas := {}
	for node in nodes:
		var extras := extras_of(node)
		var kind: String = extras.get("body", "")
		if kind == "" or kind in BLOCKING or not node is MeshInstance3D:
			continue
		var key := [node.get_parent(), kind]
		if not areas.has(key):
			var area := Area3D.new()
			area.name = kind.capitalize()
			area.set_meta("extras", {"body": kind})
			area.add_to_group(kind, true)
			_attach(area, node.get_parent())
			areas[key] = area
		var shape := CollisionShape3D.new()
		shape.transform = node.transform
		if extras.get("convex", false):
			shape.shape = node.mesh.create_convex_shape()
		else:
			shape.shape = node.mesh.create_trimesh_shape()
		_attach(shape, areas[key])
		node.free()


## Puts the scene of an entity's class in its place, and returns the node that is there then.
func _replace(old: Node3D) -> Node3D:
	var extras := extras_of(old)
	var packed := scene_for(extras)
	if packed == null:
		return old
	var made := packed.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	if not made is Node3D:
		push_warning("%s: its root must be a Node3D" % packed.resource_path)
		made.free()
		return old
	var entity: Node3D = made
	var drawn_in_editor := extras.has("hulls") or extras.has("outline")
	# An entity faces +X, and a scene in Godot -Z.
	var turn := Transform3D.IDENTITY
	if not drawn_in_editor:
		turn = turn.rotated(Vector3.UP, -PI / 2)
	entity.transform = old.transform * turn
	entity.visible = old.visible and entity.visible
	entity.set_meta("extras", extras)
	old.add_sibling(entity)
	entity.owner = _root
	var keeps_look: bool = drawn_in_editor or entity.get_meta("keep_look", false)
	for child in old.get_children():
		if keeps_look or child is Area3D:
			child.transform = turn.inverse() * child.transform
			_adopt(child, entity)
	var node_name := old.name
	old.free()
	entity.name = node_name
	return entity


## Moves a child to an entity. One that is a body or an area itself takes just the shapes.
func _adopt(child: Node3D, entity: Node3D) -> void:
	var both_block := child is PhysicsBody3D and entity is PhysicsBody3D
	if not (both_block or child is Area3D and entity is Area3D):
		_attach(child, entity)
		return
	for shape in child.get_children():
		shape.transform = child.transform * shape.transform
		_attach(shape, entity)


## Makes a node and all under it a part of the imported scene, under a parent.
func _attach(node: Node, parent: Node) -> void:
	var all := [node] + node.find_children("*", "", true, false)
	for each in all:
		each.owner = null
	if node.get_parent() != null:
		node.get_parent().remove_child(node)
	parent.add_child(node, true)
	for each in all:
		each.owner = _root


func _register(entity: Node) -> void:
	var extras := extras_of(entity)
	_by_id[extras.get("id")] = entity
	if extras.has("name"):
		_by_name.get_or_add(extras.get("name"), []).append(entity)


## Sets each exported variable of an entity's script that has the name of a field.
func _set_fields(entity: Node) -> void:
	var fields: Dictionary = extras_of(entity).get("fields", {})
	var code: Script = entity.get_script()
	if code == null:
		return
	for property in code.get_script_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE and fields.has(property.name):
			var value = convert_field(fields[property.name], property, entity)
			if value != null:
				entity.set(property.name, value)


## Returns a field's value in the type of a property, or null to leave that as it is.
func convert_field(value: Variant, property: Dictionary, entity: Node) -> Variant:
	var result: Variant = null
	match property.type:
		TYPE_BOOL:
			result = _to_bool(value)
		TYPE_INT when property.hint == PROPERTY_HINT_ENUM and value is String:
			result = _to_enum(value, property.hint_string)
		TYPE_COLOR:
			result = Color.from_string(str(value), Color.WHITE)
		TYPE_VECTOR3:
			result = _to_vector(value)
		TYPE_NODE_PATH:
			if _find(value) != null:
				result = entity.get_path_to(_find(value))
		TYPE_OBJECT:
			if property.hint == PROPERTY_HINT_NODE_TYPE:
				result = _find(value)
		TYPE_NIL:
			result = value
		_:
			result = type_convert(value, property.type)
	return result


## Returns the entity that a reference leads to by its id or its name, or null.
func _find(key: Variant) -> Node:
	return _by_id.get(key, _by_name.get(key, [null])[0])


## Takes a text too, since a Quake map has nothing else.
func _to_bool(value: Variant) -> bool:
	if value is String:
		return value not in ["", "0", "false"]
	return type_convert(value, TYPE_BOOL)


## Turns units with Z up into metres with Y up.
func _to_vector(value: Variant) -> Variant:
	var numbers = Array(value.split_floats(" ", false)) if value is String else value
	if not numbers is Array or numbers.size() != 3:
		return null
	return Vector3(numbers[0], numbers[2], -numbers[1]) / _units_per_metre


## Finds a word among the choices of an enum, such as "Touch:0,Use:1".
func _to_enum(word: String, choices: String) -> Variant:
	if word.is_valid_int():
		return word.to_int()
	var number := -1
	for choice in choices.split(","):
		number = choice.get_slice(":", 1).to_int() if ":" in choice else number + 1
		if choice.get_slice(":", 0).to_snake_case() == word.to_snake_case():
			return number
	return null


## Gives an entity a child for each of its wires, which connects itself when the game starts.
func _add_wires(entity: Node) -> void:
	for data: Dictionary in extras_of(entity).get("wires", []):
		var wire := Node.new()
		wire.set_script(Wire)
		wire.name = "Wire"
		_attach(wire, entity)
		var targets: Array = _by_name.get(data.get("target_name"), [])
		if _by_id.has(data.get("target")):
			targets = [_by_id[data.get("target")]]
		var paths: Array[NodePath] = []
		for target in targets:
			paths.append(wire.get_path_to(target))
		wire.set("targets", paths)
		wire.set("output", data.get("output"))
		wire.set("input", data.get("input"))
		wire.set("parameter", data.get("parameter"))
		wire.set("delay", data.get("delay"))
		wire.set("once", data.get("once"))
