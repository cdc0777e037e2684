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
	reload := f.conflict()
	leveltest.Same(t, "unsaved work stays until the answer", named("green")(), true)
	reload()
	f.await("the name after the answer", named("blue"))
}
