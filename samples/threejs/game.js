// Up and Down walk, Left and Right turn, and Space jumps. Add ?level=NAME to the address to load level/NAME.glb.
import * as THREE from "three";
import { Capsule } from "three/addons/math/Capsule.js";
import { colorOf, loadLevel } from "./level.js";

const TICK = 1 / 60;
const RADIUS = 0.4;
const HEIGHT = 1.75;
const EYE = 1.5;
const SPEED = 6;
const JUMP = 7;
const GRAVITY = 20;

const name = new URLSearchParams(location.search).get("level") ?? "keep";
const level = await loadLevel(`level/${name}.glb`);
if (level.bodies === 0) throw new Error(`level/${name}.glb has nothing to stand on: export it with --collision`);

const scene = new THREE.Scene().add(level.scene);
scene.background = colorOf(level.extras.background ?? "#000000");
scene.add(new THREE.AmbientLight(colorOf(level.extras.ambient), Math.PI));
// The file's lights are as bright as the editor's where an intensity of 1 gives white, and three.js needs π for that.
scene.traverse((node) => {
  if (node.isLight && !node.isAmbientLight) node.intensity *= Math.PI;
});
const camera = new THREE.PerspectiveCamera(65, innerWidth / innerHeight, 0.1, 30000);
const renderer = new THREE.WebGLRenderer({ logarithmicDepthBuffer: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

// The player drops from just over the start. An entity faces along its +X, and a camera along its -Z.
const start = level.entities.find((entity) => entity.userData.behaves_as === "player_start");
if (!start) throw new Error(`level/${name}.glb has no player_start`);
const above = (height) => start.getWorldPosition(new THREE.Vector3()).add(new THREE.Vector3(0, 0.25 + height, 0));
const body = new Capsule(above(RADIUS), above(HEIGHT - RADIUS), RADIUS);
const velocity = new THREE.Vector3();
const feet = () => body.start.clone().setY(body.start.y - RADIUS);
camera.quaternion.copy(start.getWorldQuaternion(new THREE.Quaternion()));
camera.rotateY(-Math.PI / 2);
let onFloor = false;

const held = new Set();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
const axis = (more, less) => held.has(more) - held.has(less);

function tick() {
  camera.rotateY(axis("ArrowLeft", "ArrowRight") * 2.5 * TICK);
  const way = camera.getWorldDirection(new THREE.Vector3()).multiplyScalar(axis("ArrowUp", "ArrowDown") * SPEED);
  velocity.set(way.x, onFloor && held.has("Space") ? JUMP : velocity.y - GRAVITY * TICK, way.z);
  body.translate(velocity.clone().multiplyScalar(TICK));

  const hit = level.solids.capsuleIntersect(body);
  onFloor = Boolean(hit) && hit.normal.y > 0.5;
  if (onFloor) { // lifting it straight up keeps it from sliding down a slope
    body.translate(new THREE.Vector3(0, hit.depth / hit.normal.y, 0));
    velocity.y = 0;
  } else if (hit) {
    body.translate(hit.normal.multiplyScalar(hit.depth));
  }
  camera.position.copy(feet()).y += EYE;

  for (const area of level.areas) {
    const inside = area.box.containsPoint(body.start);
    if (inside && !area.inside) console.log(`entered the ${area.kind} of ${area.owner.name}`);
    area.inside = inside;
  }
}

let simulated = performance.now();
renderer.setAnimationLoop((now) => {
  for (simulated = Math.max(simulated, now - 1000); simulated < now; simulated += TICK * 1000) tick();
  renderer.render(scene, camera);
  if (onFloor && !window.report) {
    window.report = { feet: feet().toArray(), bodies: level.bodies, areas: level.areas.map((area) => area.kind) };
  }
});
