package coursecmd

import (
	"context"
	"errors"
	"fmt"
	"os"

	"google.golang.org/grpc"

	"github.com/palestra-arena/palestra/services/internal/client/courses"
	"github.com/palestra-arena/palestra/services/internal/format/atomicfile"
	"github.com/palestra-arena/palestra/services/palestra/internal/console"
	"github.com/palestra-arena/palestra/services/palestra/internal/flags"
)

// courseFlags say where the courses are.
type courseFlags struct{ flags.Referee }

// withClient calls use with a client of the named server, or else of the data folder. If no
// folder is named and the default one does not exist, it uses the saved login.
func (f courseFlags) withClient(ctx context.Context, c *console.Console, use func(courses.Client) error) error {
	_, err := os.Stat(f.Data)
	hasFolder := f.Data != flags.DefaultData || err == nil
	if f.Server == "" && !hasFolder {
		if f.Remote, err = savedLogin(); err != nil {
			return err
		}
		if f.Server == "" {
			return console.BadInput(errors.New("say where the course is: " +
				"run `palestra login SERVER`, or give --server or --data"))
		}
	}
	return f.WithConnection(ctx, c, func(conn *grpc.ClientConn) error { return use(courses.New(conn)) })
}

// call connects as withClient does, and calls one method of the client.
func call[Request, Response any](ctx context.Context, c *console.Console, f courseFlags,
	method func(courses.Client, context.Context, *Request, ...grpc.CallOption) (Response, error), request *Request,
) (response Response, err error) {
	err = f.withClient(ctx, c, func(client courses.Client) error {
		response, err = method(client, ctx, request)
		return err
	})
	return response, err
}

type courseArgument struct {
	Course string `arg:"" help:"The course's name."`
}

type assignmentArguments struct {
	courseArgument
	Assignment string `arg:"" help:"The assignment's name in the course."`
}

// saveOrPrint writes a result to a file, or prints it if there is no path.
func saveOrPrint(c *console.Console, path string, mode os.FileMode, data []byte) error {
	if path == "" {
		return c.Print(string(data))
	}
	if err := atomicfile.WriteBytes(path, mode, data); err != nil {
		return fmt.Errorf("the result was not saved: %w", err)
	}
	c.Say("Wrote %s.", path)
	return nil
}
