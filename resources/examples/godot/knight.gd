# The arrow keys run and jump, and the space bar attacks.
extends CharacterBody2D

const RUN_SPEED: float = 80.0
const JUMP_SPEED: float = 330.0
const GRAVITY: float = 800.0

@onready var player: AnimationPlayer = $AnimationPlayer


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("ui_left", "ui_right") * RUN_SPEED
	velocity.y += GRAVITY * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_up"):
		velocity.y = -JUMP_SPEED
	if velocity.x != 0.0:
		transform.x = Vector2(signf(velocity.x), 0.0)
	move_and_slide()
	if Input.is_action_just_pressed("ui_accept"):
		player.play("attack")
		player.queue("idle")


func _on_sword_hit(body: Node2D) -> void:
	body.queue_free()
