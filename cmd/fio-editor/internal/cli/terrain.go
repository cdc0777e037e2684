package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"fio-editor/document"
	"fio-editor/internal/base/asset"
	"fio-editor/internal/export/pack"
	"fio-editor/internal/terrain"
	"fio-editor/internal/terrain/config"
	"fio-editor/internal/terrain/fetch"
	"fio-editor/io/assets"
)

const allowHostFlag = "allow-host"

// AddHostFlag gives --allow-host to a command that reads a level's terrain.
func AddHostFlag(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().StringArray(allowHostFlag, nil, "let terrain be downloaded from this `host`, with its port if it has one; may be repeated")
	return cmd
}

// allowedHosts takes a whole URL for its host.
func allowedHosts(cmd *cobra.Command) (hosts []string) {
	given, _ := cmd.Flags().GetStringArray(allowHostFlag) // a command without the flag allows none
	for _, name := range given {
		if host, err := fetch.Host(name); err == nil && document.TileSource(name).IsURL() {
			name = host
		}
		hosts = append(hosts, strings.ToLower(name))
	}
	return hosts
}

// allowHosts lets a source of assets download from the hosts on the command line, with the user's settings for terrain.
func allowHosts(cmd *cobra.Command, source asset.Source) *fetch.Client {
	provider, ok := source.(terrain.Provider)
	if !ok {
		return nil
	}
	if err := config.ApplySaved(provider.Terrain()); err != nil {
		warn(cmd, err.Error())
	}
	client := provider.Terrain().Sources.Client
	client.Allow(allowedHosts(cmd)...)
	return client
}

// warnOfHosts says which hosts of a level's terrain the command line does not allow.
func warnOfHosts(cmd *cobra.Command, level *document.Level) {
	if cmd.Flags().Lookup(allowHostFlag) == nil {
		return
	}
	told := allowedHosts(cmd)
	for _, l := range level.Layers() {
		for _, host := range terrain.Hosts(l.Land.Site) {
			if !level.Hidden(l.ID) && !slices.Contains(told, host) {
				told = append(told, host)
				warn(cmd, fmt.Sprintf("%s has only the tiles that are in the cache; --%s %s downloads the rest",
					document.Describe(l), allowHostFlag, host))
			}
		}
	}
}

func terrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "terrain", Short: "Try a source of terrain tiles", Args: takes(),
		RunE: func(*cobra.Command, []string) error { return UsageError("missing the command: height") },
	}
	cmd.AddCommand(heightCommand())
	return cmd
}

// sounding is what terrain height tells. Scripts rely on the JSON names, which
// testdata/api.txt records under this type's name.
type sounding struct {
	Height float64 `json:"height"`
	Zoom   int     `json:"zoom"`
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Tile   string  `json:"tile"`
}

func heightCommand() *cobra.Command {
	var tiles, at string
	var zoom int
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "height --tiles TEMPLATE --zoom Z --at LAT,LON",
		Short: "Print the height of the ground at a place, in metres",
		Long: "Print the height of the ground at a place, in metres, from one Terrarium tile.\n" +
			"TEMPLATE is a path or an http(s) URL with {z}, {x} and {y}. A folder stands for FOLDER/{z}/{x}/{y}.png.",
		Example: "  fio-editor terrain height --tiles 'heights/{z}/{x}/{y}.png' --zoom 11 --at 36.1024,-112.2363",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			dataset, err := datasetOf(tiles, at, zoom)
			if err != nil {
				return err
			}
			s, err := sampleHeight(cmd, dataset)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), s)
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "%.3f\n", s.Height)
			return err
		},
	}
	cmd.Flags().StringVar(&tiles, "tiles", "", "the `template` of the tiles, or their folder")
	cmd.Flags().IntVar(&zoom, "zoom", 0, "the zoom of the tile to read")
	cmd.Flags().StringVar(&at, "at", "", "the place, as `LAT,LON` in degrees")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the height and its tile as JSON")
	for _, name := range [...]string{"tiles", "zoom", "at"} {
		cobra.CheckErr(cmd.MarkFlagRequired(name))
	}
	return AddHostFlag(cmd)
}

// datasetOf returns a dataset whose origin is the place that is asked about.
func datasetOf(tiles, at string, zoom int) (document.TerrainDataset, error) {
	l := document.NewTerrainSettings()
	if !strings.ContainsAny(tiles, "{}") && tiles != "" {
		tiles = strings.TrimSuffix(tiles, "/") + "/{z}/{x}/{y}.png"
	}
	l.Heights = document.TileSource(tiles)
	if tiles != "" && !l.Heights.IsURL() {
		l.Heights = document.TileSource(document.PathOf(tiles))
	}
	north, east, _ := strings.Cut(at, ",")
	var badNorth, badEast error
	l.Latitude, badNorth = strconv.ParseFloat(strings.TrimSpace(north), 64)
	l.Longitude, badEast = strconv.ParseFloat(strings.TrimSpace(east), 64)
	switch {
	case badNorth != nil || badEast != nil:
		return l.Site, UsageError("--at %q is not a latitude and a longitude, such as 36.1024,-112.2363", at)
	case zoom < 0 || zoom > document.MaxTerrainZoom:
		return l.Site, UsageError("--zoom %d is not between 0 and %d", zoom, document.MaxTerrainZoom)
	}
	l.MinZoom, l.MaxZoom = zoom, zoom
	if err := l.Check(); err != nil {
		return l.Site, UsageError("--at %s: %v", at, err)
	}
	if err := terrain.CheckSources(l.Site); err != nil {
		return l.Site, UsageError("--tiles: %v", err)
	}
	return l.Site, nil
}

func sampleHeight(cmd *cobra.Command, dataset document.TerrainDataset) (sounding, error) {
	defer Progress(cmd, "Reading the tile")()
	library := assets.New()
	allowHosts(cmd, library).Allow(append(terrain.Hosts(dataset), allowedHosts(cmd)...)...) // the user has just typed it
	pyramid, err := terrain.Open(dataset, library.Terrain().Sources)
	if err != nil {
		return sounding{}, err
	}
	key, u, v := pyramid.Locate(dataset.MaxZoom, document.Vec2{})
	if row := min(max(key.Y, 0), 1<<key.Zoom-1); row != key.Y { // on the map's very edge
		key.Y, v = row, math.Max(float64(key.Y-row), 0)
	}
	tile, _, err := pyramid.ReadWithRetries(cmd.Context(), terrain.ID{Channel: terrain.Heights, Key: key})
	if err != nil {
		return sounding{}, withHostHint(err)
	}
	return sounding{tile.Height(u, v), key.Zoom, key.X & (1<<key.Zoom - 1), key.Y, terrain.Fill(dataset.Heights, key)}, nil
}

// withHostHint names the flags that would have let downloads go ahead.
func withHostHint(err error) error {
	causes := []error{err}
	if missing, ok := errors.AsType[pack.MissingError](err); ok {
		causes = missing.Unwrap()
	}
	var hosts []string
	for _, cause := range causes {
		tile, ok := errors.AsType[*terrain.TileError](cause)
		if !ok || !errors.Is(tile, fetch.ErrNotAllowed) {
			continue
		}
		host, _ := fetch.Host(tile.Where) // it has been asked, so it has one
		if errors.Unwrap(tile.Cause) != nil {
			host = "HOST" // the one that the server leads to, which the cause names
		}
		if !slices.Contains(hosts, host) {
			hosts, err = append(hosts, host), fmt.Errorf("%w\n--%s %s allows the download", err, allowHostFlag, host)
		}
	}
	return err
}
