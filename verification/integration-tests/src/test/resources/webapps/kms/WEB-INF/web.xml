<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs the key server of Hadoop 3.4 on the Jersey 2 of Hadoop 3.5. Its own descriptor asks for Jersey 1. -->
<web-app version="3.1" xmlns="http://xmlns.jcp.org/xml/ns/javaee">
  <listener>
    <listener-class>org.apache.hadoop.crypto.key.kms.server.KMSWebApp</listener-class>
  </listener>
  <filter>
    <filter-name>authentication</filter-name>
    <filter-class>org.apache.hadoop.crypto.key.kms.server.KMSAuthenticationFilter</filter-class>
  </filter>
  <filter>
    <filter-name>context</filter-name>
    <filter-class>org.apache.hadoop.crypto.key.kms.server.KMSMDCFilter</filter-class>
  </filter>
  <filter-mapping>
    <filter-name>authentication</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <filter-mapping>
    <filter-name>context</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <servlet>
    <servlet-name>keys</servlet-name>
    <servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class>
    <init-param>
      <param-name>jersey.config.server.provider.packages</param-name>
      <param-value>org.apache.hadoop.crypto.key.kms.server</param-value>
    </init-param>
    <load-on-startup>1</load-on-startup>
  </servlet>
  <servlet-mapping>
    <servlet-name>keys</servlet-name>
    <url-pattern>/kms/*</url-pattern>
  </servlet-mapping>
</web-app>
