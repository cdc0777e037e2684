package inspector

import (
	"fmt"
	"strings"

	"fio-editor/document"
)

// section is a group of rows that the inspector shows for some subjects.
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
		{applies: showsFaces, build: (*page).material},
		{applies: showsCells, build: (*page).cells, shape: cellsShape},
		{applies: showsInstance, build: (*page).templateLink, shape: templateShape},
		{applies: showsLevel, build: (*page).settings},
		{applies: showsRuleLayer, build: (*page).rules, shape: rulesShape},
		{applies: showsLayer, build: func(g *page) { g.layer(g.level().Layer(g.ids[0])) }},
		{applies: showsObjects, build: (*page).running},
		{applies: showsObjects, build: (*page).objects, shape: objectsShape},
		{applies: hasRoomLinks, build: linksAcrossRooms, shape: roomLinksShape},
		{applies: func(g *page) bool { return showsLevel(g) || showsLayer(g) }, build: (*page).classFields},
		{applies: func(g *page) bool { return !showsFaces(g) }, build: (*page).fields, shape: typesShape},
	}
}

func showsFaces(g *page) bool   { return len(g.ids) == 0 }
func showsLevel(g *page) bool   { return !showsFaces(g) && all[*document.Settings](g) }
func showsLayer(g *page) bool   { return !showsFaces(g) && all[*document.Layer](g) }
func showsObjects(g *page) bool { return !showsFaces(g) && !showsLevel(g) && !showsLayer(g) }

func objectsShape(g *page) string {
	return fmt.Sprint(g.incoming, g.prefabShape(), g.turns(), g.madeOfBrushes())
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
