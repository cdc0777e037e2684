package classes_test

import (
	"reflect"
	"testing"

	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/classes"
	"fio-editor/internal/testkit/leveltest"
)

// isPlain reports whether a type holds no pointer, function, interface or channel.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Func, reflect.Interface, reflect.Chan, reflect.UnsafePointer:
		return false
	case reflect.Array, reflect.Slice:
		return isPlain(t.Elem())
	case reflect.Map:
		return isPlain(t.Key()) && isPlain(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isPlain(field.Type) {
				return false
			}
		}
		return true
	default:
		return true
	}
}

func TestTheStateOfEveryBuiltinBehaviorIsPlainData(t *testing.T) {
	for _, class := range classes.Builtin() {
		if create := classes.BuiltinRegistry().Lookup(class.Name).New; create != nil {
			leveltest.Same(t, class.Name, isPlain(reflect.TypeOf(create()).Elem()), true)
		}
	}
}

func TestARegistryGrowsByCopyAndRefusesABadName(t *testing.T) {
	builtin := classes.BuiltinRegistry()
	grown, err := builtin.With(behavior.Definition{Name: "chest"})
	leveltest.Same(t, "error", err, nil)
	leveltest.Same(t, "classes", len(grown.Classes()), len(builtin.Classes())+1)
	leveltest.Same(t, "among the built-in ones", builtin.Lookup("chest") != nil, false)

	_, err = grown.With(behavior.Definition{Name: "door"})
	leveltest.WantError(t, err, `named "door" already`)
	_, err = grown.With(behavior.Definition{})
	leveltest.WantError(t, err, "no name")
}

func TestWhatCountsAsATrigger(t *testing.T) {
	for class, want := range map[string]bool{
		"trigger": true, "level_changer": true, "trigger_push": true, "TRIGGER_PUSH": true, "door": false, "func_illusionary": false,
	} {
		leveltest.Same(t, class, read(t, class).IsTrigger(), want)
	}
}
