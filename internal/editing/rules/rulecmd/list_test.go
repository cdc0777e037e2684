package rulecmd_test

import (
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/editing/rules/rulecmd"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/internal/testkit/tooltest"
)

// twoGroups returns a set with the group A of the rules a, b and c, and the group B of the rule d.
func twoGroups(t *testing.T) (ed *tooltest.Editor, set document.ID, ids map[string]int) {
	ed = tooltest.New(t)
	var added rulecmd.Added
	for _, names := range []string{"Bd", "Aabc"} {
		a := rulecmd.Addition{Source: added.Source, Layer: added.Layer, Sheet: tooltest.SheetKey, Name: names[:1]}
		for _, name := range names[1:] {
			rule := document.NewRule(0)
			rule.Name = string(name)
			a.Rules = append(a.Rules, rule)
		}
		var err error
		added, err = rulecmd.Add(ed.Session, a)
		ed.Must(err)
	}
	ids = map[string]int{}
	for group, rule := range ed.Level().RuleSets()[0].Rules.All() {
		ids[group.Name], ids[rule.Name] = group.ID, rule.ID
	}
	return ed, ed.Level().RuleSets()[0].ID, ids
}

func outline(ed *tooltest.Editor) string {
	var text strings.Builder
	for _, group := range ed.Level().RuleSets()[0].Rules.Groups {
		text.WriteString(group.Name[:1])
		for _, rule := range group.Rules {
			text.WriteString(rule.Name)
		}
	}
	return text.String()
}

func TestRulesAndGroupsMoveAsOneStep(t *testing.T) {
	for _, c := range []struct {
		moved string
		to    rulecmd.Place
		want  string
	}{
		{"a", rulecmd.Place{Rule: 2}, "AbacBd"},
		{"c", rulecmd.Place{}, "AcabBd"},
		{"a", rulecmd.Place{Group: 1, Rule: 1}, "AbcBda"},
		{"A", rulecmd.Place{Group: 2}, "BdAabc"},
	} {
		ed, set, ids := twoGroups(t)
		ed.OneStep("Move rules", func() { ed.Must(rulecmd.Move(ed.Session, set, ids[c.moved], c.to)) })
		leveltest.Same(t, "order", outline(ed), c.want)
		ed.History.Undo()
		leveltest.Same(t, "order after undo", outline(ed), "AabcBd")
	}
}

func TestACopiedGroupHasIDsOfItsOwn(t *testing.T) {
	ed, set, ids := twoGroups(t)
	_, err := rulecmd.Duplicate(ed.Session, set, ids["A"])
	ed.Must(err)
	ed.Must(rulecmd.Delete(ed.Session, set, ids["A"]))
	leveltest.Same(t, "order", outline(ed), "AabcBd")
	if rulecmd.Delete(ed.Session, set, ids["a"]) == nil {
		t.Error("the copy has a rule with its original's ID")
	}
}

func TestAGroupOfValuesStaysWhileARuleAsksForIt(t *testing.T) {
	ed, set, ids := twoGroups(t)
	ed.Must(rulecmd.AddValueGroup(ed.Session, set))
	id, err := rulecmd.AddRule(ed.Session, set, ids["d"], document.Condition{Kind: document.InGroup, Value: 1})
	ed.Must(err)
	if err := rulecmd.DeleteValueGroup(ed.Session, set, 1); err == nil || !strings.Contains(err.Error(), `"B"`) {
		t.Errorf("the error is %v", err)
	}
	ed.Must(rulecmd.Delete(ed.Session, set, id))
	ed.Must(rulecmd.DeleteValueGroup(ed.Session, set, 1))
}

func TestAPatternIsResizedAboutItsMiddle(t *testing.T) {
	rule := document.NewRule(1)
	rule.Pattern[1].Kind = document.IsFilled
	want := rule.Pattern
	rulecmd.Resize(&rule, 7)
	leveltest.Same(t, "above the middle", rule.Pattern[2*7+3].Kind, document.IsFilled)
	rulecmd.Resize(&rule, 3)
	leveltest.Same(t, "pattern", rule.Pattern, want)
}
