package jsonpatch_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"fio-editor/internal/testkit/corpus"
	"fio-editor/internal/testkit/leveltest"
	"fio-editor/io/ldtk/internal/jsonpatch"
)

var identities = jsonpatch.Identities{"list": "id", "tiles": jsonpatch.ByContent}

func TestOnlyTheDifferenceReachesTheSource(t *testing.T) {
	for name, c := range map[string]struct{ source, before, after, want string }{
		"a number among other spellings": {
			"{\"x\" :1.0,\r\n  \"own\":[ 1 ], \"y\":\t2e0 }\n", `{"x":1,"y":2}`, `{"x":1,"y":3}`,
			"{\"x\" :1.0,\r\n  \"own\":[ 1 ], \"y\":\t3 }\n",
		},
		"what was not read rightly stays": {`{"x":7, "y":2}`, `{"x":5,"y":2}`, `{"x":5,"y":3}`, `{"x":7, "y":3}`},
		"a member comes, and one goes": {
			"{\n  \"a\": 1,\n  \"b\": 2\n}", `{"a":1,"b":2,"d":0}`, `{"a":1,"c":[1,2],"d":0}`, "{\n  \"a\": 1,\n  \"c\": [1,2]\n}",
		},
		"items go by their identities": {
			`{"list":[{"id":1,"own":1}, {"id":9}, {"id":2,"own":2}, {"id":3}]}`, `{"list":[{"id":1},{"id":2},{"id":3}]}`,
			`{"list":[{"id":2},{"id":4},{"id":1}]}`, `{"list":[{"id":2,"own":2}, {"id":4}, {"id":9}, {"id":1,"own":1}]}`,
		},
		"items without identities go by their places": {
			`{"list":[{"n":1}, {"n":2}]}`, `{"list":[{"id":1,"n":1},{"id":2,"n":2}]}`, `{"list":[{"id":2,"n":5}]}`, `{"list":[{"n":5}]}`,
		},
		"tiles keep their spelling": {
			`{"tiles":[{"t" : 2}, {"t" : 1}]}`, `{"tiles":[{"t":1},{"t":2}]}`, `{"tiles":[{"t":2},{"t":3}]}`, `{"tiles":[{"t" : 2}, {"t":3}]}`,
		},
		"a grid keeps its rows": {"[1,2,\n3,4]", `[1,2,3,4]`, `[1,2,0,4]`, "[1,2,\n0,4]"},
		"LDtk's layout follows the length": {
			"{\n\t\"__header__\": 1,\n\t\"list\": [{ \"id\": 1 }]\n}", `{"list":[{"id":1}]}`, `{"list":[{"id":1},{"id":2}]}`,
			"{\n\t\"__header__\": 1,\n\t\"list\": [ { \"id\": 1 }, { \"id\": 2 } ]\n}",
		},
	} {
		got, err := jsonpatch.Apply([]byte(c.source), []byte(c.before), []byte(c.after), identities)
		if err != nil {
			t.Fatal(name, err)
		}
		leveltest.Same(t, name, string(got), c.want)
	}
}

func TestBadTextIsRefused(t *testing.T) {
	deep := strings.Repeat("[", jsonpatch.MaxDepth+1) + strings.Repeat("]", jsonpatch.MaxDepth+1)
	leveltest.WantError(t, jsonpatch.Check([]byte(deep)), "nested too deeply")
	leveltest.WantError(t, jsonpatch.Check([]byte(`{"a":`)), "not valid JSON")
}

func TestTheCorpusIsPrintedAsLDtkPrintedIt(t *testing.T) {
	for _, file := range corpus.Glob(t, "ldtk", ".ldtk", ".ldtkl") {
		want := leveltest.ReadFile(t, file)
		minified := jsonpatch.Style{}.Print([]byte(want))
		leveltest.Same(t, file, strings.Split(string(jsonpatch.Usual.Print(minified)), "\n"), strings.Split(want, "\n"))
	}
}

// FuzzApply checks that a source which means the earlier version comes to mean the later one.
func FuzzApply(f *testing.F) {
	f.Add(`{"list": [{"id": 1}, {"id": 2, "a": [1, 2]}], "b": {}}`, `{"list":[{"id":2,"a":[1]},{"id":3}],"tiles":[true]}`)
	f.Add("[\n\t\"a\\\"\" , -1.5e3 ]", `{"a":null}`)
	f.Fuzz(func(t *testing.T, source, changed string) {
		var old, want, got any
		if json.Unmarshal([]byte(source), &old) != nil || json.Unmarshal([]byte(changed), &want) != nil {
			return
		}
		before, _ := json.Marshal(old)
		after, _ := json.Marshal(want)
		patched, err := jsonpatch.Apply([]byte(source), before, after, identities)
		if err != nil {
			leveltest.WantError(t, err, "nested too deeply")
			return
		}
		if err := json.Unmarshal(patched, &got); err != nil {
			t.Fatalf("%s: %v", patched, err)
		}
		// Of two members with one name the patch takes the first, and encoding/json the last.
		plain := len(jsonpatch.Style{}.Print([]byte(source))) == len(before)
		if plain && !reflect.DeepEqual(got, want) {
			t.Fatalf("got %s, want %s", patched, after)
		}
	})
}
