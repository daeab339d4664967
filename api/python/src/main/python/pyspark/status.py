"""Reports on running and recent jobs."""

from typing import NamedTuple

from pyspark.driver import bridge


class SparkJobInfo(NamedTuple):
    jobId: int
    stageIds: list[int]
    status: str


class SparkStageInfo(NamedTuple):
    stageId: int
    currentAttemptId: int
    name: str
    numTasks: int
    numActiveTasks: int
    numCompletedTasks: int
    numFailedTasks: int


class StatusTracker:
    def getJobIdsForGroup(self, jobGroup: str | None = None) -> list[int]:
        """None stands for the jobs that are in no group."""
        return bridge.request("context.jobsOfGroup", jobGroup)

    def getActiveStageIds(self) -> list[int]:
        return sorted(bridge.request("context.activeStages"))

    def getActiveJobsIds(self) -> list[int]:
        return sorted(bridge.request("context.activeJobs"))

    def getJobInfo(self, jobId: int) -> SparkJobInfo | None:
        found = bridge.request("context.job", jobId)
        return found and SparkJobInfo(*found)

    def getStageInfo(self, stageId: int) -> SparkStageInfo | None:
        found = bridge.request("context.stage", stageId)
        return found and SparkStageInfo(*found)
