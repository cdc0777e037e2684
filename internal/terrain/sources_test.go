package terrain_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"fio-editor/document"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/internal/testkit/leveltest"
)

func TestALossyWebPWithAlphaHoldsNoHeights(t *testing.T) {
	data := []byte(leveltest.ReadFile(t, "testdata/lossy-alpha.webp"))
	_, err := terrain.DecodeTile(terrain.ID{Channel: terrain.Heights}, data, 1)
	leveltest.WantError(t, err, "lossy")
	tile, err := terrain.DecodeTile(terrain.ID{Channel: terrain.Imagery}, data, 1)
	if err != nil {
		t.Fatal(err)
	}
	leveltest.Same(t, "the red of its black square", tile.Pixels.NRGBAAt(8, 8).R, 0)
}

func TestMessagesNameTheTileAndNotTheKey(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	client := fetch.New(fetch.Options{})
	client.Allow(server.Listener.Addr().String())
	address := strings.Replace(server.URL, "//", "//me:secret@", 1)
	p, err := terrain.Open(document.TerrainDataset{
		Heights: document.TileSource(address + "/{z}/{x}?y={y}&key=secret"),
	}, terrain.Sources{Client: client})
	if err != nil {
		t.Fatal(err)
	}
	_, _, err = p.Read(t.Context(), terrain.ID{Channel: terrain.Heights})
	leveltest.WantError(t, err, server.URL+"/0/0?y=0&key=***: ")
	err = terrain.CheckSources(document.TerrainDataset{Heights: document.TileSource(address + "/{z}?key=secret")})
	leveltest.WantError(t, err, server.URL+"/{z}?key=***: ")
}
