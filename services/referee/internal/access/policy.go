package access

import (
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1alpha"

	agentv1 "github.com/palestra-arena/palestra/proto/palestra/agent/v1"
	coursev1 "github.com/palestra-arena/palestra/proto/palestra/course/v1"
	refereev1 "github.com/palestra-arena/palestra/proto/palestra/referee/v1"
)

// needsNoToken reports whether a method is open to all, or checks its callers itself.
func needsNoToken(method string) bool {
	switch method {
	case grpc_health_v1.Health_Check_FullMethodName, // for probes
		agentv1.LobbyService_Join_FullMethodName: // it takes a ticket
		return true
	}
	return false
}

// rolesFor returns who may call a method. A method that is not listed is nobody's, so
// a new one cannot be left open by mistake.
func rolesFor(method string) []Role {
	switch method {
	case refereev1.RefereeService_GetCaller_FullMethodName:
		return []Role{Admin, Worker, Player, Staff, Student}

	case grpc_health_v1.Health_List_FullMethodName,
		grpc_health_v1.Health_Watch_FullMethodName,
		grpc_reflection_v1.ServerReflection_ServerReflectionInfo_FullMethodName,
		grpc_reflection_v1alpha.ServerReflection_ServerReflectionInfo_FullMethodName:
		return []Role{Admin, Worker, Player}

	case refereev1.RefereeService_UploadFiles_FullMethodName,
		refereev1.RefereeService_CreateMatch_FullMethodName,
		refereev1.RefereeService_GetMatch_FullMethodName,
		refereev1.RefereeService_ListMatches_FullMethodName,
		refereev1.RefereeService_WatchMatch_FullMethodName,
		refereev1.RefereeService_GetRecord_FullMethodName,
		refereev1.RefereeService_CancelMatch_FullMethodName,
		refereev1.RefereeService_GetTournament_FullMethodName,
		refereev1.RefereeService_ListTournaments_FullMethodName,
		refereev1.RefereeService_WatchTournament_FullMethodName:
		return []Role{Admin, Player}

	case refereev1.RefereeService_RetryMatch_FullMethodName,
		refereev1.RefereeService_CreateTournament_FullMethodName,
		refereev1.RefereeService_CancelTournament_FullMethodName,
		refereev1.RefereeService_WithdrawEntrant_FullMethodName,
		refereev1.RefereeService_ReplayEntrant_FullMethodName,
		refereev1.RefereeService_ReissueTicket_FullMethodName,
		refereev1.AdminService_CreateToken_FullMethodName,
		refereev1.AdminService_ListTokens_FullMethodName,
		refereev1.AdminService_RevokeToken_FullMethodName,
		refereev1.AdminService_ListWorkers_FullMethodName,
		refereev1.AdminService_Prune_FullMethodName:
		return []Role{Admin}

	case refereev1.WorkerService_Heartbeat_FullMethodName,
		refereev1.WorkerService_Claim_FullMethodName,
		refereev1.WorkerService_FetchFiles_FullMethodName,
		refereev1.WorkerService_Finish_FullMethodName,
		refereev1.WorkerService_GiveUp_FullMethodName:
		return []Role{Worker}

	case coursev1.CourseService_Submit_FullMethodName:
		return []Role{Student}

	case coursev1.CourseService_ListCourses_FullMethodName,
		coursev1.CourseService_GetCourse_FullMethodName,
		coursev1.CourseService_GetHandout_FullMethodName,
		coursev1.CourseService_GetStatement_FullMethodName,
		coursev1.CourseService_GetAttachment_FullMethodName,
		coursev1.CourseService_GetStarter_FullMethodName,
		coursev1.CourseService_ListSubmissions_FullMethodName,
		coursev1.CourseService_WatchSubmission_FullMethodName,
		coursev1.CourseService_GetFiles_FullMethodName,
		coursev1.CourseService_GetReplay_FullMethodName,
		coursev1.CourseService_GetLeaderboard_FullMethodName:
		return []Role{Admin, Staff, Student}

	case coursev1.CourseService_ImportRoster_FullMethodName,
		coursev1.CourseService_ListMembers_FullMethodName,
		coursev1.CourseService_IssueTokens_FullMethodName,
		coursev1.CourseService_RevokeTokens_FullMethodName,
		coursev1.CourseService_PublishAssignment_FullMethodName,
		coursev1.CourseService_DeleteAssignment_FullMethodName,
		coursev1.CourseService_ChangeTeams_FullMethodName,
		coursev1.CourseService_ExtendDeadline_FullMethodName,
		coursev1.CourseService_OverrideMark_FullMethodName,
		coursev1.CourseService_StartRegrade_FullMethodName,
		coursev1.CourseService_FinishRegrade_FullMethodName,
		coursev1.CourseService_ReleaseResults_FullMethodName,
		coursev1.CourseService_GetMarks_FullMethodName,
		coursev1.CourseService_ExportGradebook_FullMethodName,
		coursev1.CourseService_GetQueue_FullMethodName,
		coursev1.CourseService_RetryGrading_FullMethodName,
		coursev1.CourseService_DropGrading_FullMethodName,
		coursev1.CourseService_ListActions_FullMethodName:
		return []Role{Admin, Staff}

	case coursev1.CourseService_CreateCourse_FullMethodName,
		coursev1.CourseService_ArchiveCourse_FullMethodName,
		coursev1.CourseService_DeleteCourse_FullMethodName,
		coursev1.CourseService_AddStaff_FullMethodName,
		coursev1.CourseService_RemoveStaff_FullMethodName,
		coursev1.CourseService_EraseStudent_FullMethodName:
		return []Role{Admin}
	}
	return nil
}
