<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs the workflow once a day, as soon as that day's input has its _SUCCESS file. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="daily-word-count"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <datasets>
    <dataset name="text" frequency="${coord:days(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${nameNode}/data/text/${YEAR}-${MONTH}-${DAY}</uri-template>
    </dataset>
  </datasets>
  <input-events>
    <data-in name="input" dataset="text">
      <instance>${coord:current(0)}</instance>
    </data-in>
  </input-events>
  <action>
    <workflow>
      <app-path>${applicationFolder}</app-path>
      <configuration>
        <property>
          <name>input</name>
          <value>${coord:dataIn('input')}</value>
        </property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
