package pack

import (
	"bytes"
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/base/gamefs"
	"fio-editor/internal/export/engines/glb"
	"fio-editor/internal/export/engines/scene"
)

// gameModel packs a model of the Quake family as a GLB file, with the skin, frame and scale that it is shown in.
// The entry keeps the model's extension before its own, by which play knows that it does not collide.
func (s *levelPacker) gameModel(p document.Path, m gamefs.Model) document.Path {
	return s.once(s.models, p, func() document.Path {
		alone, err := scene.OfModel(s.library, p)
		if err != nil {
			s.noteMissing(err)
			return ""
		}
		var out bytes.Buffer
		if err := glb.Write(&out, alone, func() error { return nil }); err != nil {
			s.noteMissing(fmt.Errorf("%s: %w", m.File.File(), err))
			return ""
		}
		s.Warnings = append(s.Warnings, alone.Warnings...)
		base := stem(m.File)
		name := s.unique("converted/models/"+portableName(base), m.File.Base()[len(base):]+".glb")
		s.add(name, out.Bytes())
		return inBundle(name)
	})
}
