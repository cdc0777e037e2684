// Package scriptapi is the API of editor scripts: what they can add to the editor, and how they read and edit a level.
//
// A [Run] is one interpreter with one script in it. It knows no session, window or file, so it can work on a
// snapshot on any goroutine. Scripts keep nothing from one run to the next, since each run loads its script afresh.
package scriptapi

import (
	"slices"

	"fio-editor/internal/script"
)

type (
	function = script.Function[*Run]
	property = script.Property[*Run]
	class    = script.Class[*Run]
	call     = script.Call
)

// API returns the registration of all that editor scripts can call. What a release has had in it must stay.
func API() *script.API[*Run] {
	classes := []class{layerClass(), tileClass(), entityClass(), brushClass()}
	for i := range classes {
		classes[i].Describe = (*Run).showObject
	}
	records := []script.Record{problemRecord, pointRecord, tileChangeRecord, newEntityRecord, wireRecord, faceRecord}
	return &script.API[*Run]{
		Name:      "editor",
		Version:   1,
		Functions: slices.Concat(entryFunctions(), outputFunctions(), levelFunctions(), selectionFunctions()),
		Classes:   classes,
		Records:   append(entryRecords(), records...),
	}
}

// params makes parameters or results of names and types in turn.
func params(namesAndTypes ...string) (list []script.Param) {
	for pair := range slices.Chunk(namesAndTypes, 2) {
		list = append(list, script.P(pair[0], pair[1]))
	}
	return list
}

func field(name, typ, doc string) script.Param { return script.Param{Name: name, Type: typ, Doc: doc} }

// text returns an optional string, which is empty if it is nil.
func text(v script.Value) string {
	if v.IsNil() {
		return ""
	}
	return v.String()
}

// items returns the values of a list whose type has been checked, or none for nil.
func (r *Run) items(v script.Value) []script.Value {
	t, ok := r.in.Table(v)
	if !ok {
		return nil
	}
	values := make([]script.Value, t.Len())
	for i := range values {
		values[i] = t.At(i + 1)
	}
	return values
}

// table returns a value whose type has been checked to be a record.
func (r *Run) table(v script.Value) script.Table {
	t, _ := r.in.Table(v)
	return t
}

// listOf makes a Lua list, and counts the work.
func listOf[T any](c *call, items []T, value func(T) script.Value) script.Value {
	c.Spend(len(items))
	list := c.Interpreter().NewTable()
	for _, item := range items {
		list.Append(value(item))
	}
	return list.Value()
}
