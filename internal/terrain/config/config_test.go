package config_test

import (
	"context"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/config"
	"fio-editor/internal/terrain/fetch"
)

func write(t *testing.T, file string, data []byte) string {
	if err := os.WriteFile(file, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestAServerIsTrustedOnceItsAuthorityIsNamedAndItsTilesGoToTheChosenCache(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "tile") }))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	folder := t.TempDir()
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	asSaved := "\ufeff" + strings.ReplaceAll(certificate, "\n", "\r\n")

	accept := func([]byte) error { return nil }
	pool := &terrain.Pool{Sources: terrain.Sources{Client: fetch.New(fetch.Options{})}}
	pool.Sources.Client.Allow(strings.TrimPrefix(server.URL, "https://"))
	for _, c := range []struct{ authorities, applying, fetching string }{
		{"", "", "certificate"},
		{filepath.Join(folder, "gone.pem"), "gone.pem", "certificate"},
		{write(t, filepath.Join(folder, "notes.pem"), []byte("notes")), "notes.pem: it holds no certificate", "certificate"},
		{write(t, filepath.Join(folder, "ours.pem"), []byte(asSaved)), "", ""},
	} {
		expect := func(what string, err error, want string) {
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("with the authorities %q, %s gives %v, not %q", c.authorities, what, err, want)
			}
		}
		expect("applying", config.Config{Authorities: c.authorities, CacheFolder: folder}.Apply(pool), c.applying)
		expect("fetching", pool.Sources.Client.Get(context.Background(), server.URL+"/1/0/0.png", accept), c.fetching)
	}
	if entries, err := os.ReadDir(filepath.Join(folder, "fio-terrain")); len(entries) == 0 {
		t.Errorf("the chosen cache is empty: %v", err)
	}
}

func TestSettingsAreReadAndKeptWithinTheirLimits(t *testing.T) {
	usual := terrain.Settings{}.WithDefaults()
	for text, change := range map[string]func(*terrain.Settings){
		`{"theme": "dark"}`: func(*terrain.Settings) {},
		`{"terrain": {"uploads": -3, "upload_ms": -1, "memory_mib": -1, "workers": -2}}`: func(*terrain.Settings) {},
		`{"terrain": {"uploads": 3, "upload_ms": 0.5}}`: func(s *terrain.Settings) {
			s.Streaming.Uploads, s.Streaming.UploadTime = 3, time.Millisecond/2
		},
		`{"terrain": {"memory_mib": 1}}`: func(s *terrain.Settings) { s.Streaming.Memory = config.LeastMemoryMiB << 20 },
		`{"terrain": {"workers": 5000}}`: func(s *terrain.Settings) { s.Workers.Count = config.MostWorkers },
	} {
		want := usual
		change(&want)
		c, err := config.Decode([]byte(text), "settings.json")
		if got := c.Settings().WithDefaults(); err != nil || got != want {
			t.Errorf("%s gives %+v, %v", text, got, err)
		}
	}
	if _, err := config.Decode([]byte(`{"terrain": {"workers": "many"}}`), "settings.json"); err == nil ||
		!strings.Contains(err.Error(), "settings.json") {
		t.Errorf("a word in place of a number gives %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"terrain": {"uploads": 3, "upload_ms": 0.5, "memory_mib": 64, "workers": 2}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, _ := config.Decode(data, "settings.json")
		if s := c.Settings().WithDefaults(); s.Streaming.Uploads < 1 || s.Streaming.Memory < 1 || s.Workers.Count < 1 {
			t.Errorf("nothing can stream with %+v", s)
		}
	})
}
