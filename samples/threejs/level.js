// Loads a GLB file that was exported with --collision. three.js keeps each node's extras in its userData.
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Octree } from "three/addons/math/Octree.js";

export async function loadLevel(url) {
  const { scene } = await new GLTFLoader().loadAsync(url);
  scene.updateMatrixWorld();
  const level = { scene, extras: {}, entities: [], areas: [], solids: new Octree() };
  const bodies = new THREE.Group();
  scene.traverse((node) => {
    const extras = node.userData;
    if (extras.kind === "level") level.extras = extras;
    if (extras.kind === "entity") level.entities.push(node);
    if (extras.hidden || extras.body || node.material?.userData.surface === "occluder") node.visible = false;
    if (!extras.body || !node.isMesh) return;
    if (extras.body === "solid" || extras.body === "one_way") {
      bodies.add(new THREE.Mesh(node.geometry.clone().applyMatrix4(node.matrixWorld)));
    } else {
      level.areas.push({ kind: extras.body, owner: node.parent, box: new THREE.Box3().setFromObject(node) });
    }
  });
  level.bodies = bodies.children.length;
  // A shallow tree, since the large triangles of a level lie in many of its leaves.
  level.solids.maxLevel = 5;
  level.solids.fromGraphNode(bodies);
  return level;
}

// A colour of the extras is #rrggbbaa.
export function colorOf(text) {
  return new THREE.Color(text.slice(0, 7));
}
