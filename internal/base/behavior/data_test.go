package behavior_test

import (
	"encoding/json"
	"testing"

	"fio-editor/internal/base/behavior"
)

func FuzzTable(f *testing.F) {
	f.Add(`["b",[1,"x",true,{"infinity":-1}],"a",{"bytes":"/w=="},"p",{"player":1},"e",{"entity":"5d0c7a52-8f1e-4b6a-9c3d-2e4f6a8b0c1d"}]`)
	f.Add(`["a",1,"a",2,"n",null]`)
	f.Add(`["a"]`)
	f.Fuzz(func(t *testing.T, text string) {
		var table, again behavior.Table
		if json.Unmarshal([]byte(text), &table) != nil {
			return
		}
		data, err := json.Marshal(table)
		if err == nil {
			err = json.Unmarshal(data, &again)
		}
		if err != nil || again.Data().Compare(table.Data()) != 0 {
			t.Fatalf("%v came back as %v, %v", table, again, err)
		}
		for _, p := range table {
			if table.Get(p.Key.String()).Compare(p.Value) != 0 {
				t.Errorf("%v does not find its key %v", table, p.Key)
			}
		}
	})
}
