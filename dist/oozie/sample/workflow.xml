<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:1.0" name="word-count">
  <start to="count"/>
  <action name="count">
    <spark xmlns="uri:oozie:spark-action:1.0">
      <resource-manager>${resourceManager}</resource-manager>
      <name-node>${nameNode}</name-node>
      <master>yarn</master>
      <mode>cluster</mode>
      <name>word-count</name>
      <class>bulti.examples.WordCount</class>
      <jar>${applicationJar}</jar>
      <spark-opts>--num-executors 4 --executor-memory 2g</spark-opts>
      <arg>${input}</arg>
    </spark>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail">
    <message>${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
