package main

import (
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"fio-editor/internal/testkit/enginetest"
)

const orangePage = `<canvas width="64" height="48"></canvas><script>
const gl = document.querySelector("canvas").getContext("webgl2");
gl.clearColor(1, 0.4, 0, 1);
gl.clear(gl.COLOR_BUFFER_BIT);
window.report = {width: gl.drawingBufferWidth};
</script>`

// checkHarness shows that a page has WebGL, and that a page which does wrong fails.
func checkHarness(t *testing.T) {
	var visits atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { visits.Add(1) }))
	defer elsewhere.Close()

	sample := enginetest.NewEmpty(t)
	sample.Write("good.html", orangePage)
	result := sample.Page("good.html")
	if report := enginetest.Report[struct{ Width int }](result); report.Width != 64 {
		t.Errorf("the page reports a width of %d", report.Width)
	}
	result.WantColor("the canvas", image.Pt(63, 47), color.RGBA{R: 255, G: 102, A: 255}, 1)

	sample.Write("bad.html", `<script>console.error("no floor")</script><script src="`+elsewhere.URL+`/engine.js"></script>`+orangePage)
	_, err := sample.TryPage("bad.html")
	for _, want := range []string{"console error: no floor", "request to elsewhere: " + elsewhere.URL} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the bad page gives %v, without %q", err, want)
		}
	}
	if visits.Load() > 0 {
		t.Error("the page reached another server")
	}
}
