extends Spatial
# Walks through a level that was exported with --collision. Godot's importer has made its bodies from their names.
# Up and Down walk, Left and Right turn, and Space jumps.

const LEVEL = "res://level.glb"
const RADIUS = 0.4
const HEIGHT = 1.75
const EYE = 1.5
const SPEED = 6.0
const JUMP = 7.0
const GRAVITY = 20.0
# Godot 3 reads no extras, so these are not taken from the level. An entity without a name is named after its class.
const START_NAMES = ["Player", "player_start", "info_player_start"]
const BACKGROUND = Color("#363e70")
const AMBIENT = Color("#626c98")

var player = KinematicBody.new()
var camera = Camera.new()
var velocity = Vector3()
var areas = []
var bodies = 0


func _ready():
	var level = load(LEVEL).instance()
	add_child(level)
	prepare(level)

	var shape = CollisionShape.new()
	shape.shape = CapsuleShape.new()
	shape.shape.radius = RADIUS
	shape.shape.height = HEIGHT - 2 * RADIUS
	shape.rotate_x(PI / 2)
	shape.translation.y = HEIGHT / 2
	player.add_child(shape)

	camera.translation.y = EYE
	camera.fov = 65
	camera.near = 0.2
	camera.far = 30000
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = BACKGROUND
	camera.environment.ambient_light_color = AMBIENT
	player.add_child(camera)

	# The player drops from just over the start. An entity faces along its +X, and a camera along its -Z.
	player.transform = find_start(level)
	player.translation.y += 0.25
	player.rotate_y(-PI / 2)
	add_child(player)


func find_start(level):
	for start_name in START_NAMES:
		var start = level.find_node(start_name)
		if start:
			return start.global_transform
	push_warning("%s has no node with one of the names %s, so the player starts at the origin" % [LEVEL, START_NAMES])
	return Transform()


# Makes an Area of each mesh whose name says that it is one.
func prepare(node):
	for child in node.get_children():
		prepare(child)
	if node is StaticBody:
		bodies += 1
	var kind = node.name.rsplit("-", true, 1)[-1]
	if node is MeshInstance and " Area" in node.name and kind in ["trigger", "water", "ladder", "hazard"]:
		var area = Area.new()
		var shape = CollisionShape.new()
		shape.shape = node.mesh.create_convex_shape()
		area.add_child(shape)
		area.connect("body_entered", self, "entered", [kind, node.get_parent()])
		node.add_child(area)
		node.mesh = null
		areas.append(kind)


func entered(body, kind, holder):
	if body == player:
		print("entered the %s of %s" % [kind, holder.name])


func _physics_process(delta):
	player.rotate_y((Input.get_action_strength("ui_left") - Input.get_action_strength("ui_right")) * 2.5 * delta)
	var way = -player.transform.basis.z * (Input.get_action_strength("ui_up") - Input.get_action_strength("ui_down")) * SPEED
	var jumps = player.is_on_floor() and Input.is_action_pressed("ui_select")
	velocity = Vector3(way.x, JUMP if jumps else velocity.y - GRAVITY * delta, way.z)
	velocity = player.move_and_slide(velocity, Vector3.UP, true)
	if player.is_on_floor() and OS.has_environment("FIO_REPORT"):
		report(OS.get_environment("FIO_REPORT"))


func report(folder):
	set_physics_process(false)
	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	var picture = get_viewport().get_texture().get_data()
	picture.flip_y()
	picture.convert(Image.FORMAT_RGB8)
	picture.save_png(folder.plus_file("screenshot.png"))
	var feet = player.translation
	var file = File.new()
	file.open(folder.plus_file("report.json"), File.WRITE)
	file.store_string(to_json({"feet": [feet.x, feet.y, feet.z], "areas": areas, "bodies": bodies}))
	file.close()
	get_tree().quit()
