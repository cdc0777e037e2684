package classedit

import (
	"testing"

	"fio-editor/document"
	"fio-editor/internal/testkit/leveltest"
)

func TestEveryTypeIsReadBackFromTheFieldThatItMakes(t *testing.T) {
	d := document.FieldDef{Name: "x", Help: "kept"}
	for i, to := range fieldTypes {
		d = retyped(d, to)
		leveltest.Same(t, to.title, []any{typeOf(&d), d.Help}, []any{i, "kept"})
	}
}

func TestFlagsKeepTheirBitsWhenOthersComeAndGo(t *testing.T) {
	d := &document.FieldDef{Default: document.Value{Kind: document.IntValue}}
	for _, step := range []struct {
		labels []string
		bits   []int64
	}{
		{[]string{"a", "b", "c"}, []int64{1, 2, 4}},
		{[]string{"c", "a"}, []int64{4, 1}},
		{[]string{"renamed", "a", "new"}, []int64{4, 1, 2}},
	} {
		if err := setFlags(d, step.labels); err != nil {
			t.Fatal(err)
		}
		var bits []int64
		for _, flag := range d.Flags {
			bits = append(bits, flag.Bit)
		}
		leveltest.Same(t, "bits", bits, step.bits)
	}
}

func TestChoicesKeepTheirLabelsAndAValidDefault(t *testing.T) {
	d := &document.FieldDef{Default: document.Value{Text: "0"}, Choices: []string{"0", "1"}, ChoiceLabels: []string{"Off", "On"}}
	if err := setChoices(d, []string{"1", "2"}); err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "labels and default", append(d.ChoiceLabels, d.Default.Text), []string{"On", "2", "1"})
	leveltest.WantError(t, setChoices(d, nil), "something to choose")
}
