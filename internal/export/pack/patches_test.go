package pack_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestAPatchIsAMeshAndAColliderOfTriangles(t *testing.T) {
	dir := t.TempDir()
	leveltest.WriteFile(t, dir, "textures/stone.png", pngOf(8, 8))
	game := export(t, build(t, document.PathOf(leveltest.WriteFile(t, dir, "arch.map", `{
"classname" "worldspawn"
{
patchDef2
{
stone
( 3 3 0 0 0 )
(
( ( 0 0 0 0 0 ) ( 0 32 0 0 0.5 ) ( 0 64 0 0 1 ) )
( ( 32 0 64 0.5 0 ) ( 32 32 64 0.5 0.5 ) ( 32 64 64 0.5 1 ) )
( ( 64 0 0 1 0 ) ( 64 32 0 1 0.5 ) ( 64 64 0 1 1 ) )
)
}
}
}
`))))
	level := must(game.Level(game.Levels[0].File))
	leveltest.Same(t, "version", level.Version, 1)
	mesh, collider := level.Layers[0].Meshes[0], level.Layers[0].Colliders[0]
	var drawn, solid float64
	for i := 2; i < len(mesh.Positions); i += 3 {
		drawn = max(drawn, float64(mesh.Positions[i]))
	}
	for _, point := range collider.Points {
		solid = max(solid, point[2])
	}
	leveltest.Same(t, "the drawn crown", drawn, 32)
	if solid < 28 || solid > drawn { // play collides with coarser triangles
		t.Errorf("the collider's crown is at %v", solid)
	}
	leveltest.Same(t, "the corners of a face, and the planes", [2]int{len(collider.Faces[0]), len(collider.Planes)}, [2]int{3, 0})
	leveltest.Same(t, "material", mesh.Image, "assets/textures/stone.png")
}
