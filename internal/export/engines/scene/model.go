package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
)

// OfModel returns a scene of one model with its textures. Its front is along +Z, as that of a model's file is.
func OfModel(source asset.Source, file document.Path) (*Scene, error) {
	m, err := source.Model(file)
	if err != nil {
		return nil, err
	}
	root := newNode(stem(file))
	root.Rotation, root.Mesh = mgl64.QuatRotate(mgl64.DegToRad(-90), mgl64.Vec3{0, 1, 0}), &Mesh{Name: root.Name}
	for _, part := range m.Parts {
		shown := part.Image
		if part.Texture != "" {
			shown, err = source.Image(part.Texture)
			if err != nil {
				return nil, err
			}
		}
		var picture *Picture
		if shown != nil {
			picture = &Picture{Name: root.Name, Image: shown.RGBA}
		}
		root.Mesh.Parts = append(root.Mesh.Parts, modelPart(part, root.Name, picture))
	}
	return &Scene{Root: root, Warnings: m.Warnings}, nil
}
