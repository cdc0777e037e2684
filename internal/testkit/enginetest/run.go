package enginetest

import (
	"fmt"
	"image"
	"net/http"
	"net/http/httptest"
	"os"

	"fio-editor/internal/testkit/xtest"
)

// Serve serves the copy on the loopback interface until the test ends, and returns its address.
func (s *Sample) Serve() (url string) {
	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(s.Dir)))
	files.HandleFunc("/favicon.ico", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	server := httptest.NewServer(files)
	s.t.Cleanup(server.Close)
	return server.URL
}

// Page opens a page of the copy in Chromium, with WebGL in software and a window of 1280×720. The name may have a query.
// It waits until the page sets window.report, which is the report. The screenshot is that of the page's first canvas.
// The test fails on an exception, an error on the console, a missing file or a request to any other server.
func (s *Sample) Page(name string) *Result {
	s.t.Helper()
	result, err := s.TryPage(name)
	s.must(err)
	return result
}

// TryPage is [Sample.Page], but returns what the page did wrong.
func (s *Sample) TryPage(name string) (*Result, error) {
	s.t.Helper()
	result := s.newResult()
	env := []string{result.variable(), "NODE_PATH=" + s.Source(packages, "node_modules")}
	var err error
	result.Output, err = s.run(env, "node", s.Source("internal", "testkit", "enginetest", "page.cjs"), s.Serve()+"/"+name)
	return result, err
}

// Program runs a program in the copy, on a screen of its own of 1280×720 and without sound, until it ends.
// The variable FIO_REPORT names a folder. A sample that sees it writes report.json and screenshot.png there, and quits.
func (s *Sample) Program(program string, args ...string) *Result {
	s.t.Helper()
	result := s.newResult()
	screen := xtest.NewScreen(s.t, image.Pt(1280, 720))
	env := []string{result.variable(), screen.Variable(), "LIBGL_ALWAYS_SOFTWARE=1", "SDL_AUDIODRIVER=dummy", "ALSOFT_DRIVERS=null"}
	var err error
	result.Output, err = s.run(env, program, args...)
	s.must(err)
	return result
}

func (s *Sample) newResult() *Result {
	s.t.Helper()
	s.runs++
	result := &Result{Dir: s.Path(fmt.Sprintf("run-%d", s.runs)), t: s.t}
	s.must(os.Mkdir(result.Dir, 0o777))
	return result
}
