// Command othello is Sentei's whole command line, for Othello.
package main

import (
	"github.com/sentei/sentei/cli"
	"github.com/sentei/sentei/examples/othello"
)

func main() { cli.Main(othello.Game()) }
