package scripting

import (
	"fmt"
	"path"
	"strings"

	"fio-editor/document"
	"fio-editor/internal/base/behavior"
	"fio-editor/internal/base/fieldtype"
	"fio-editor/internal/script"
)

// field returns the running value of a field of an actor's built-in behaviour, or else the field as the level has it.
func (rt *Runtime) field(c *script.Call, a *behavior.Actor, name string) behavior.Data {
	level := roomOf(a).Level()
	v, found := level.FieldOf(a.Entity, name)
	if builtin := builtinOf(a); builtin != nil {
		c.Spend(bindCost)
		v, found = runningValue(a, builtin, name, v, found)
	}
	if !found {
		return behavior.Data{}
	}
	data := rt.fieldData(a, fieldtype.Filled(level, v))
	c.Spend(data.Size() / bytesPerInstruction)
	return data
}

func runningValue(a *behavior.Actor, builtin behavior.Behavior, name string, v document.Value, found bool) (document.Value, bool) {
	builtin.Bind(a, &behavior.Binder{Show: func(field string, running document.Value) {
		if field == name {
			v, found = running, true
		}
	}})
	return v, found
}

// fieldData gives a file as its name without folder and extension, which is the same in a bundle.
func (rt *Runtime) fieldData(a *behavior.Actor, v document.Value) behavior.Data {
	frame := rt.running.script.own.frame
	var pairs []behavior.Pair
	switch v.Kind {
	case document.TextValue:
		return behavior.Text(v.Text)
	case document.BoolValue:
		return behavior.Bool(v.Bool)
	case document.IntValue:
		return behavior.Number(float64(v.Int))
	case document.FloatValue:
		return behavior.Number(v.Float)
	case document.ColorValue:
		return behavior.Text(fmt.Sprintf("#%02x%02x%02x", v.Color.R, v.Color.G, v.Color.B))
	case document.VectorValue:
		return rt.pointData(frame.Offset(v.Vector))
	case document.PointValue:
		return rt.pointData(frame.Position(a.Entity.Pos.Add(v.Vector)))
	case document.FileValue, document.TileValue:
		if name := v.File.Base(); v.File != "" {
			return behavior.Text(strings.TrimSuffix(name, path.Ext(name)))
		}
		return behavior.Data{}
	case document.RefValue:
		if other := a.Host.Find(behavior.Link{ID: v.Ref, Name: v.Text}); other != nil {
			return behavior.EntityRef(other.Entity.ID)
		}
		return behavior.Data{}
	case document.ListValue:
		for _, item := range v.List {
			pairs = appendPair(pairs, behavior.Number(float64(len(pairs)+1)), rt.fieldData(a, item))
		}
	case document.RecordValue:
		for _, member := range v.Record {
			pairs = appendPair(pairs, behavior.Text(member.Name), rt.fieldData(a, member.Value))
		}
	}
	return behavior.NewTable(pairs).Data()
}

func appendPair(pairs []behavior.Pair, key, value behavior.Data) []behavior.Pair {
	if value.Kind() == behavior.NoData {
		return pairs
	}
	return append(pairs, behavior.Pair{Key: key, Value: value})
}

var axisNames = [3]string{"x", "y", "z"}

// pointData has no z in a 2D level.
func (rt *Runtime) pointData(p document.Vec3) behavior.Data {
	var pairs behavior.Table
	for axis := range rt.running.script.own.frame.Axes() {
		pairs = append(pairs, behavior.Pair{Key: behavior.Text(axisNames[axis]), Value: behavior.Number(p[axis])})
	}
	return pairs.Data()
}
