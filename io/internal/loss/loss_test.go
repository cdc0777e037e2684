package loss_test

import (
	"slices"
	"testing"

	"fio-editor/document"
	"fio-editor/io/internal/loss"
)

func TestAnEntityIsCalledByItsNameOrElseItsClass(t *testing.T) {
	var list loss.List
	list.Add("a", &document.Entity{Node: document.Node{Name: "Gate"}, Class: "portal"})
	list.Add("b", &document.Entity{Class: "portal"})
	list.Add("b", &document.Entity{Class: "portal"})
	list.Add("c", &document.Entity{})
	want := []string{`a: entity "Gate"`, "b: the portal and 1 more", "c: the entity"}
	if got := list.Lines(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
