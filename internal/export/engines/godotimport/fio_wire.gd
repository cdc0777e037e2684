extends Node
## A wire of a level from fio-editor: when its parent emits a signal, it calls a method of its targets.
##
## The output OnPressed is the signal on_pressed, or pressed. The input TurnOn is the method turn_on.
## fio_import.gd makes these nodes. Each export writes this file anew.

## The outputs that an Area3D gives without any script.
const AREA_SIGNALS := {
	"ontrigger": "body_entered",
	"onstarttouch": "body_entered",
	"onendtouch": "body_exited",
}
## The inputs that every node takes.
const NODE_METHODS := {"kill": "queue_free"}

@export var output := ""
@export var targets: Array[NodePath] = []
@export var input := ""
## What the method is given. If it is empty, the method is given the signal's own value.
@export var parameter := ""
## In seconds.
@export var delay := 0.0
@export var once := false

var _fired := false


func _ready() -> void:
	var source := get_parent()
	var wanted := _plain(output)
	for spelling in [wanted, wanted.trim_prefix("on")]:
		for entry in source.get_signal_list():
			if _plain(entry.name) == spelling:
				var unused: int = entry.args.size() - 1
				source.connect(entry.name, fire.unbind(unused) if unused > 0 else fire)
				return
	var area := (source if source is Area3D else source.get_node_or_null("Trigger")) as Area3D
	if area != null and AREA_SIGNALS.has(wanted):
		area.connect(AREA_SIGNALS[wanted], _on_body)
	else:
		push_warning("%s has no signal for the output %s" % [source.get_path(), output])


## Sends the input to the targets that are still in the game.
func fire(value: Variant = null) -> void:
	if once and _fired:
		return
	_fired = true
	if parameter != "":
		value = parameter
	if delay > 0:
		await get_tree().create_timer(delay, false).timeout
	for path in targets:
		var target := get_node_or_null(path)
		if target != null:
			_deliver(target, value)


## The level's own bodies touch its triggers all the time.
func _on_body(body: Node3D) -> void:
	if not body is StaticBody3D:
		fire()


func _deliver(target: Node, value: Variant) -> void:
	var wanted := _plain(input)
	for spelling in [wanted, _plain(NODE_METHODS.get(wanted, wanted))]:
		for method in target.get_method_list():
			if _plain(method.name) != spelling:
				continue
			var optional: bool = method.default_args.size() == method.args.size()
			if method.args.is_empty() or value == null and optional:
				target.call(method.name)
			elif method.args[0].type == TYPE_NIL:
				target.call(method.name, value)
			else:
				target.call(method.name, _converted(value, method.args[0].type))
			return
	push_warning("%s has no method for the input %s" % [target.get_path(), input])


func _converted(value: Variant, type: int) -> Variant:
	if value is String and type == TYPE_BOOL:
		return value not in ["0", "false"]
	return type_convert(value, type)


## Outputs and inputs match in any letter case, and with or without underscores.
func _plain(word: String) -> String:
	return word.to_lower().replace("_", "")
