package pack

import (
	"fmt"

	"fio-editor/document"
	"fio-editor/internal/review/merge"
)

// packWorldFields gives the manifest the world's own fields, and packs the files and queues the levels that they name.
// They go the way of a level's fields, in a level that has nothing else, with the types of all rooms.
func (p *packer) packWorldFields() {
	if p.World == nil {
		return
	}
	ours := p.World.World.Clone()
	for _, conflict := range merge.RecordedInWorld(ours) {
		p.Warnings = append(p.Warnings, fmt.Sprintf("%s has a merge conflict, and is exported as ours: %s", p.World.File.Base(), conflict.What))
		if conflict.Room.IsZero() {
			_ = conflict.KeepOurs(ours) // it cannot fail, and drops their value of a field
		}
	}
	settings := document.NewSettings(ours.ID)
	settings.Fields = ours.Fields
	holder := document.NewLevel(settings)
	var types []*document.Class
	for _, room := range p.queue {
		types = append(types, room.source.Types()...)
	}
	holder.ShareClasses(types)

	s := &levelPacker{packer: p, file: p.World.File, source: holder, materials: map[string]string{}}
	r := &jsonBuilder{levelPacker: s, level: s.flatten()}
	p.manifest.World.Fields = r.fields(r.level.Settings().Fields)
	p.manifest.World.Enums = r.enums()
}
