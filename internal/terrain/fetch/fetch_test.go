package fetch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// testServer is a server of the test's own, and a client that may use it.
type testServer struct {
	*httptest.Server
	*Client
	t *testing.T

	mu       sync.Mutex
	requests []*http.Request
}

func newTestServer(t *testing.T, o Options, answer http.HandlerFunc) *testServer {
	s := &testServer{t: t, Client: New(o)}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(s.Close)
	s.Allow(s.Listener.Addr().String())
	return s
}

func echo(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprintf(w, "%-1000s", r.URL.Path) }

func (s *testServer) get(path string) (content string, err error) {
	err = s.Get(s.t.Context(), s.URL+path, func(data []byte) error {
		content = strings.TrimSpace(string(data))
		return nil
	})
	return content, err
}

func (s *testServer) want(path string, requests int) {
	s.t.Helper()
	if got, err := s.get(path); err != nil || got != path || s.asked() != requests {
		s.t.Errorf("%s gave %q and %v, after %d requests and not %d", path, got, err, s.asked(), requests)
	}
}

func (s *testServer) asked() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.requests)
}

func TestRequestsSayWhoAsksAndShareAConnection(t *testing.T) {
	s := newTestServer(t, Options{}, echo)
	s.want("/a", 1)
	s.want("/b", 2)
	if a, b := s.requests[0], s.requests[1]; a.RemoteAddr != b.RemoteAddr || !strings.HasPrefix(a.UserAgent(), "fio-editor/") {
		t.Errorf("%s and %s asked as %q", a.RemoteAddr, b.RemoteAddr, a.UserAgent())
	}
}

func TestOnlyAllowedHostsAreAsked(t *testing.T) {
	other := newTestServer(t, Options{}, echo)
	s := newTestServer(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL+r.URL.Path, http.StatusFound)
	})
	if _, err := s.get("/a"); !errors.Is(err, ErrNotAllowed) || other.asked() != 0 {
		t.Errorf("a redirect gave %v, and %d requests", err, other.asked())
	}
	s.Allow(s.Listener.Addr().String(), other.Listener.Addr().String())
	s.want("/a", 2)
	s.Allow()
	if _, err := s.get("/b"); !errors.Is(err, ErrNotAllowed) || s.asked() != 2 {
		t.Errorf("with no host allowed: %v, and %d requests", err, s.asked())
	}
}

func TestARedirectDoesNotPassTheKeyOn(t *testing.T) {
	other := newTestServer(t, Options{}, echo)
	s := newTestServer(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL+r.URL.Path, http.StatusFound)
	})
	s.Allow(s.Listener.Addr().String(), other.Listener.Addr().String())
	s.URL = strings.Replace(s.URL, "//", "//user:secret@", 1)
	if _, err := s.get("/a?key=secret"); err != nil {
		t.Fatal(err)
	}
	if h := other.requests[0].Header; h.Get("Referer") != "" || h.Get("Authorization") != "" {
		t.Errorf("the second server was told %v", h)
	}
}

func TestWhatAServerForbidsIsNotCached(t *testing.T) {
	for header, kept := range map[string]bool{
		"no-store": false, "private, No-Store": false, "max-age=9\nno-cache": false,
		"public, max-age=9": true, `no-cache="Set-Cookie"`: true,
	} {
		s := newTestServer(t, Options{Cache: t.TempDir()}, func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/plain" {
				w.Header()["Cache-Control"] = strings.Split(header, "\n")
			}
			if r.URL.Path == "/moved" {
				http.Redirect(w, r, "/plain", http.StatusFound)
			}
		})
		for _, path := range []string{"/a", "/moved"} {
			_, err := s.get(path)
			if _, cached := s.setup.Load().cache.Read(s.URL + path); err != nil || cached != kept {
				t.Errorf("%q at %s: cached is %v, and the error %v", header, path, cached, err)
			}
		}
	}
}

func TestAKeyIsInNoErrorAndNotInTheCache(t *testing.T) {
	s := newTestServer(t, Options{Cache: t.TempDir()}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/loop":
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		case "/broken":
			w.Header().Set("Location", "/%zz?"+r.URL.RawQuery)
			w.WriteHeader(http.StatusFound)
		case "/denied":
			http.Error(w, r.URL.RawQuery, http.StatusForbidden)
		case "/dropped":
			panic(http.ErrAbortHandler)
		}
	})
	for _, path := range []string{"/loop", "/broken", "/denied", "/dropped", "/%zz"} {
		if _, err := s.get(path + "?key=secret"); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s gave %v", path, err)
		}
	}
	_, err := s.get("/a?key=secret")
	file := s.setup.Load().cache.File(s.URL + "/a?key=secret")
	entry, readErr := os.ReadFile(file)
	if err != nil || readErr != nil || strings.Contains(file+string(entry), "secret") {
		t.Errorf("%s holds %q: %v, %v", file, entry, err, readErr)
	}
}

func TestRedactLeavesWhatNamesTheTile(t *testing.T) {
	for template, want := range map[string]string{
		"https://a.test/{z}/{x}/{y}.png":                "https://a.test/{z}/{x}/{y}.png",
		"https://me:p@ss@a.test:8/{y}@2x.png?key=k1":    "https://a.test:8/{y}@2x.png?key=***",
		"http://a.test?z={z}&token=a=b&k2&at={x},{y}#f": "http://a.test?z={z}&token=***&***&at={x},{y}",
	} {
		if got := Redact(template); got != want {
			t.Errorf("%s gives %s", template, got)
		}
	}
}

func TestACertificateIsVerified(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(echo))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	s := &testServer{Server: server, Client: New(Options{}), t: t}
	s.Allow(server.Listener.Addr().String())
	if _, err := s.get("/a"); err == nil || !strings.Contains(err.Error(), "certificate") {
		t.Errorf("a certificate that nobody signed gave %v", err)
	}
}

func TestFailuresSayTheirCause(t *testing.T) {
	s := newTestServer(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/slow":
			<-r.Context().Done()
		case "/huge":
			_, _ = w.Write(make([]byte, MaxBytes+1))
		case "/down":
			w.WriteHeader(http.StatusBadGateway)
		default:
			http.NotFound(w, r)
		}
	})
	want := func(path, cause string) {
		t.Helper()
		if _, err := s.get(path); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gave %v, which does not say %q", path, err, cause)
		}
	}
	want("/huge", "larger than 16 MiB")
	want("/down", "502 Bad Gateway")
	want("/none", "404")
	s.setup.Load().http.Timeout = 50 * time.Millisecond
	want("/slow", "took over 50ms")
	s.setup.Load().http.Timeout = 0
	s.Close()
	want("/gone", "cannot be reached")
}

func TestRetryAfterRestsTheWholeHost(t *testing.T) {
	for _, header := range []string{"3600", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)} {
		s := newTestServer(t, Options{}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", header)
			w.WriteHeader(http.StatusServiceUnavailable)
		})
		for _, path := range []string{"/a", "/b"} {
			_, err := s.get(path)
			if later, ok := errors.AsType[*RetryError](err); !ok || time.Until(later.At).Round(20*time.Minute) != time.Hour || s.asked() != 1 {
				t.Errorf("%q: %s gave %#v after %d requests", header, path, err, s.asked())
			}
		}
	}
}

func TestAHostThatAnswersAmidRefusalsStartsItsPausesAnew(t *testing.T) {
	c, h := New(Options{Pause: time.Hour}), &host{}
	for range 2 {
		later, _ := errors.AsType[*RetryError](c.backOff(h, 0, io.EOF))
		if wait := time.Until(later.At).Round(20 * time.Minute); wait != time.Hour {
			t.Errorf("it waits %v", wait)
		}
		h.failures = 0 // as a request that was under way does when it succeeds
	}
}

func TestTheCacheServesOfflineAndABadEntryIsFetchedAgain(t *testing.T) {
	s := newTestServer(t, Options{Cache: t.TempDir()}, echo)
	s.want("/a", 1)
	s.want("/a", 1)
	file := s.setup.Load().cache.File(s.URL + "/a")
	for i, damage := range []func([]byte) []byte{
		func(b []byte) []byte { return b[:len(b)/2] }, func([]byte) []byte { return nil },
		func(b []byte) []byte { return append(b[:len(b)-1], 'x') },
	} {
		entry, err := os.ReadFile(file)
		if err != nil || os.WriteFile(file, damage(entry), 0o666) != nil {
			t.Fatal(err)
		}
		s.want("/a", 2+i)
	}
	refused := errors.New("refused")
	if err := s.Get(t.Context(), s.URL+"/a", func([]byte) error { return refused }); !errors.Is(err, refused) || s.asked() != 5 {
		t.Errorf("an entry that is refused gave %v after %d requests", err, s.asked())
	}
	s.want("/a", 6)
	s.Close()
	s.want("/a", 6)
}

func TestAnEntryOfVersion1IsRead(t *testing.T) {
	c := newCache(t.TempDir(), 1)
	entry, err := os.ReadFile(filepath.Join("testdata", "v1.tile"))
	if file := c.File("a"); err != nil || os.Mkdir(filepath.Dir(file), 0o777) != nil || os.WriteFile(file, entry, 0o666) != nil {
		t.Fatal(err)
	}
	if got, ok := c.Read("a"); !ok || string(got) != "a tile" {
		t.Errorf("it holds %q", got)
	}
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	const limit = 8500
	s := newTestServer(t, Options{Cache: t.TempDir(), CacheBytes: limit}, echo)
	for i := range 30 {
		path := fmt.Sprint("/", i)
		s.want(path, i+1)
		if old := time.Unix(int64(1000+i), 0); os.Chtimes(s.setup.Load().cache.File(s.URL+path), old, old) != nil {
			t.Fatal("the entry is not there")
		}
		s.want("/0", i+1)
		size := int64(0)
		err := filepath.Walk(filepath.Dir(filepath.Dir(s.setup.Load().cache.File(""))), func(_ string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				size += info.Size()
			}
			return err
		})
		if err != nil || size > limit {
			t.Fatalf("the cache holds %d bytes: %v", size, err)
		}
	}
	s.want("/29", 30)
	s.want("/1", 31)
}

func TestACacheThatCannotBeWrittenIsOnlyReported(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	s := newTestServer(t, Options{Cache: file}, echo)
	s.want("/a", 1)
	if s.CacheErr() == nil {
		t.Error("there is no error")
	}
}
