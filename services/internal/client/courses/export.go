package courses

import (
	"bytes"
	"context"

	"github.com/palestra-arena/palestra/internal/rpc"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	"github.com/palestra-arena/palestra/services/internal/format/spreadsheet"
)

// Export returns a gradebook, and a warning if its LMS may not accept all of it.
func (c Client) Export(
	ctx context.Context, request *coursev1.ExportGradebookRequest,
) (file []byte, warning string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.ExportGradebook(ctx, request)
	if err != nil {
		return nil, "", err
	}
	file, err = rpc.Gather(maxAnswerBytes, func() (*coursev1.ExportGradebookResponse, error) {
		part, err := stream.Recv()
		warning += part.GetWarning()
		return part, err
	})
	return file, warning, err
}

// MailMerge returns new tokens as a CSV file. The function link returns the sign-in link of a token, or nothing.
func MailMerge(issued *coursev1.IssueTokensResponse, link func(token string) string) ([]byte, error) {
	rows := [][]string{{"name", "email", "id", "token", "link", "pin"}}
	for _, credential := range issued.GetCredentials() {
		member, token := credential.GetMember(), credential.GetSecret()
		rows = append(rows, []string{
			member.GetName(), member.GetEmail(), member.GetId(), token, link(token), issued.GetPin(),
		})
	}
	var file bytes.Buffer
	err := spreadsheet.Write(&file, rows)
	return file.Bytes(), err
}
