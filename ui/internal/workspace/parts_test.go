package workspace_test

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestAMapFollowsItsTemplateAndHealsWhenItsTilesetAppears(t *testing.T) {
	f := newWatched(t)
	template := func(name string) { f.write("buoy.tx", `<template><object name="`+name+`"/></template>`) }
	template("red")
	f.write("sea.png", f.strip(8))
	f.write("bay.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
		<tileset firstgid="1" source="sea.tsx"/><objectgroup><object id="1" template="buoy.tx"/></objectgroup></map>`)
	d, err := f.open("bay.tmx")
	f.must(err)
	f.doc = d
	named := func(name string) func() bool {
		return func() bool {
			for o := range d.Level().Walk(document.ID{}) {
				if e, ok := o.(*document.Entity); ok {
					return e.Name == name
				}
			}
			return false
		}
	}
	f.await("the missing tileset in Problems", func() bool { return f.hasProblem("sea.tsx") })
	f.write("sea.tsx", `<tileset tilewidth="1" tileheight="1"><image source="sea.png"/></tileset>`)
	f.await("the tileset", func() bool { return d.Level().Sheets()[0].File == f.path("sea.tsx") && !f.hasProblem("sea.tsx") })

	f.corrupt("buoy.tx")
	leveltest.Same(t, "the last good version stays", named("red")(), true)
	template("green")
	f.await("the new name", named("green"))
	leveltest.Same(t, "modified, in Problems", []bool{f.Modified(d), f.hasProblem("buoy.tx")}, []bool{false, false})

	f.addEntity(d, "light")
	template("blue")
	f.await("the new name in a map with unsaved work", named("blue"))
	leveltest.Same(t, "entities, with the unsaved one", d.Tables.Entities.Len(), 2)
}

func TestAMapFollowsItsTiledProject(t *testing.T) {
	f := newWatched(t)
	project := func(value string) {
		f.write("sea.tiled-project", `{"propertyTypes": [{"name": "Tide", "type": "enum", "values": ["`+value+`"]}]}`)
	}
	project("Low")
	f.write("bay.tmx", `<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1"/>`)
	d, err := f.open("bay.tmx")
	f.must(err)
	f.doc = d
	value := func() string { return d.Level().Type("Tide").Enum.Values[0].Name }
	f.corrupt("sea.tiled-project")
	leveltest.Same(t, "the last good version stays", value(), "Low")
	project("High")
	f.await("the new value", func() bool { return value() == "High" && !f.hasProblem("sea.tiled-project") })
}
