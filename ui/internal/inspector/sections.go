package inspector

import (
	"fmt"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/quakemap"
)

// section is a group of rows that the inspector shows for some subjects. To add one, write its
// functions in a file of its own and give it a line in [sections]. Its build starts with
// g.Heading, or with g.Section if its title varies, and the rows that follow fold with that.
type section struct {
	applies func(*page) bool
	// build appends the rows to the page.
	build func(*page)
	// shape, if set, sums up what else decides which rows there are. They are built again when it changes.
	shape func(*page) string
}

// sections lists the sections from the top of the panel to its bottom.
func sections() []section {
	return []section{
		{applies: showsCells, build: selectedCells, shape: cellsShape},
		{applies: showsInstance, build: templateLink, shape: templateShape},

		{applies: showsWorldspawn, build: classFields},
		{applies: showsWorldspawn, build: customFields, shape: typesShape},
		{applies: showsLevel, build: levelSettings},
		{applies: showsRuleLayer, build: ruleLayer, shape: rulesShape},
		{applies: showsLayer, build: layerSettings, shape: layerShape},
		{applies: showsScatter, build: scatterKinds, shape: scatterShape},

		{applies: showsObjects, build: running},
		{applies: showsObjects, build: prefabLink, shape: prefabShape},
		{applies: showsObjects, build: linkedGroup, shape: linkedShape},
		{applies: showsObjects, build: objects, shape: objectsShape},
		{applies: showsPatches, build: patches},
		{applies: showsFields, build: classFields},
		{applies: func(g *page) bool { return showsMaterial(g) && !showsEntities(g) }, build: material},
		{applies: showsFlags, build: faceFlags},
		{applies: showsFields, build: customFields, shape: typesShape},
		{applies: showsOneEntity, build: wires, shape: targetsShape},
		{applies: showsOneEntity, build: targetedBy, shape: func(g *page) string { return fmt.Sprint(g.incoming) }},
		{applies: hasRoomLinks, build: linksAcrossRooms, shape: roomLinksShape},
		{applies: func(g *page) bool { return showsMaterial(g) && showsEntities(g) }, build: material},
		{applies: showsLook, build: (*page).sprite},
		{applies: showsLook, build: (*page).figure},
		{applies: func(g *page) bool { return !showsFaces(g) }, build: aboutClass},
	}
}

func showsFaces(g *page) bool     { return len(g.ids) == 0 }
func showsLevel(g *page) bool     { return !showsFaces(g) && all[*document.Settings](g) }
func showsLayer(g *page) bool     { return !showsFaces(g) && all[*document.Layer](g) }
func showsObjects(g *page) bool   { return !showsFaces(g) && !showsLevel(g) && !showsLayer(g) }
func showsEntities(g *page) bool  { return !showsFaces(g) && all[entity](g) }
func showsOneEntity(g *page) bool { return len(g.ids) == 1 && showsEntities(g) }

// showsLook reports whether the page's entities can have a sprite or a shape. A Quake map has no place for either.
func showsLook(g *page) bool {
	if !showsEntities(g) || g.madeOfBrushes() {
		return false
	}
	plain, uniform := common(g, func(e entity) bool { return e.Sprite.IsZero() && e.Shape.Kind == document.NoShape }, same)
	return !plain || !uniform || !quakemap.IsMap(g.level().Settings())
}

// showsWorldspawn reports whether the page is that of a Quake map, whose own keys come first.
func showsWorldspawn(g *page) bool { return showsLevel(g) && g.level().Settings().Class == worldspawn }
func showsFields(g *page) bool     { return !showsFaces(g) && !showsWorldspawn(g) }

func showsMaterial(g *page) bool {
	return showsFaces(g) || showsObjects(g) && !g.doc.Flat() && (g.hasFaces() || all[*document.Patch](g))
}

func (g *page) build() {
	for _, s := range sections() {
		if s.applies(g) {
			s.build(g)
		}
	}
}

func (g *page) writeSectionsShape(to *strings.Builder) {
	for i, s := range sections() {
		if !s.applies(g) {
			continue
		}
		fmt.Fprint(to, i, "|")
		if s.shape != nil {
			to.WriteString(s.shape(g))
		}
	}
}
