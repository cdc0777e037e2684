package workspace_test

import (
	"fmt"
	"strings"
	"testing"

	"fio-editor/internal/testkit/leveltest"
)

func TestOpeningCostsTheNumberOfInstancesAndWires(t *testing.T) {
	const (
		start = `{"format": "fio-%s", "version": 1, "tilesets": [{"key": "aa", "tileset": {"image": "builtin:art/topdown.png",
			"tileSize": [16, 16]}}], "layers": [%s]}`
		objects = `{"type": "group", "instance": {"prefab": "a.fioprefab", "transform": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [%d, %d, 0]]}},
			{"type": "entity", "class": "light", "name": "lamp"},
			{"type": "entity", "class": "logic_relay", "wires": [{"output": "OnTrigger", "targetName": "lamp", "input": "Toggle"}]}`
	)
	leveltest.WantLinear(t, "bytes allocated", 150, func(n int) int {
		f, children := newFixture(t), make([]string, n)
		for i := range children {
			children[i] = fmt.Sprintf(objects, i%60*80, i/60*80)
		}
		leveltest.WriteFile(t, f.folder, "a.fioprefab", fmt.Sprintf(start, "prefab", `{"type": "tileLayer", "cells": ["0 0: aa1*4"]}`))
		leveltest.WriteFile(t, f.folder, "a.fio",
			fmt.Sprintf(start, "level", `{"type": "objectLayer", "children": [`+strings.Join(children, ",")+`]}`))
		return leveltest.Allocated(func() {
			d, err := f.open("a.fio")
			f.must(err)
			leveltest.Same(t, "instances with tiles", len(d.Level().Instances()[n-1].Instance.Tiles), 1)
		})
	})
}
