package outliner

import (
	"image"

	"fio-editor/document"
	"fio-editor/internal/base/classes"
	"fio-editor/projection"
	"fio-editor/ui/internal/tilepick"
)

// picture returns what the views show for an entity, or nil if it has no picture or is no entity.
func (p *Panel) picture(id document.ID) image.Image {
	d := p.work.Doc()
	rows, art := &d.Tables.Entities, &d.Tables.Art
	slot, ok := rows.Slot(id)
	if !ok || rows.Class[slot]&(projection.HasSprite|projection.HasIcon) == 0 {
		return nil
	}
	region := art.Regions[rows.Look[slot].Region()]
	return p.pictures.Of(d.Assets, tilepick.Part{Image: art.Pictures[region.Picture].Path, Rect: region.Rect})
}

// itemOf returns what an unnamed entity of a built-in class with several arts is, such as a pickup's "key", or else nothing.
func (p *Panel) itemOf(o document.Object) string {
	e, ok := o.(*document.Entity)
	if !ok || e.Name != "" {
		return ""
	}
	r := classes.Read(p.level(), e)
	if entry := r.Entry(); entry == nil || entry.Name != e.Class || entry.ArtField == "" {
		return ""
	}
	return r.Art()
}
