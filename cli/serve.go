package cli

import (
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/ui/web"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve [FOLDER]",
		Short: "Watch runs, see what is pruned, and play in a browser",
		Long: `Serves a page with the runs under a folder, live, their games and reports, a
view of what the pruning model does, and a board to play on.

The folder is the current one by default, and is only read. --jobs limits the
searches that run at once. Beyond loopback every request needs a token.`,
		Example: `  sentei serve runs
  sentei serve runs --addr 0.0.0.0:8080`,
		Args: cobra.MaximumNArgs(1),
	}
	addr := cmd.Flags().String("addr", "127.0.0.1:8080", "listen on this `address`; port 0 takes a free one")
	token := cmd.Flags().String("token", "",
		"the `secret` that visitors need (default: none on loopback, and else a random one)")
	a.addRuleFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		host, port, err := net.SplitHostPort(*addr)
		if err != nil {
			return usagef("--addr takes HOST:PORT, such as 127.0.0.1:8080: %w", err)
		}
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return usagef("--addr has the port %q; it must be from 0 to 65535", port)
		}
		if *token != "" && len(*token) < web.LeastToken {
			return usagef("--token needs at least %d characters", web.LeastToken)
		}
		first, err := a.game(clues{})
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(slices.Clone(a.games), func(g *games.Game) bool { return g == first })
		options := web.Options{
			Games: append([]*games.Game{first}, others...), Token: *token, Hosts: []string{host},
			Searches: a.jobs, Log: log.New(serverLog{a}, "", 0),
		}
		for i, game := range options.Games {
			if len(game.Rules) == 0 {
				continue
			}
			if options.Games[i], err = a.withRules(cmd, game); err != nil {
				return err
			}
		}
		if name, err := os.Hostname(); err == nil {
			options.Hosts = append(options.Hosts, name, name+".local")
		}
		if len(args) > 0 {
			options.Folder = args[0]
		}
		return a.serve(cmd, *addr, options)
	}
	return cmd
}

func (a *app) serve(cmd *cobra.Command, addr string, options web.Options) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another --addr", err)
	}
	defer func() { _ = listener.Close() }()
	server, err := web.New(listener, options)
	if err != nil {
		return err
	}
	err = a.print(map[string]string{"url": server.URL()}, func(w io.Writer) { writeLine(w, "%s", server.URL()) })
	if err != nil {
		return err
	}
	a.notef("Open that address in a browser. Ctrl-C stops the server.")
	return server.Serve(cmd.Context())
}

// serverLog passes on the server's complaints.
type serverLog struct{ app *app }

func (l serverLog) Write(line []byte) (int, error) {
	l.app.say("warning: " + strings.TrimSpace(string(line)))
	return len(line), nil
}
